// Sets out[i] to 2 * in[i] + 1 for each i below n. The arithmetic wraps.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void new_exercise(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = 2 * in[i] + 1;
  }
}
