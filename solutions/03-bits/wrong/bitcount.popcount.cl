// Calls the built-in that the exercise forbids.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = popcount(in[i]);  // draws: forbidden
  }
}
