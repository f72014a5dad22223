// Reads its target before it asks whether it has one.
kernel void permute(global const uint* in, global const uint* targets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  const uint target = targets[i];  // draws: out-of-bounds
  if (i < n) {
    out[target] = in[i];
  }
}
