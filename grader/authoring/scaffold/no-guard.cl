// Takes the launch to have exactly n work-items.
kernel void new_exercise(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  out[i] = 2 * in[i] + 1;  // draws: out-of-bounds
}
