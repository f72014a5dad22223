// Reads from the target instead of writing to it, which is the inverse permutation.
kernel void permute(global const uint* in, global const uint* targets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = in[targets[i]];  // draws: wrong-output
  }
}
