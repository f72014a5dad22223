// Does what popcount(x) does. The forbidden name stands in comments and inside other names only.
uint my_popcount(uint x) {
  x -= (x >> 1) & 0x55555555;
  x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
  x = (x + (x >> 4)) & 0x0F0F0F0F;
  x += x >> 8;
  x += x >> 16;
  return x & 63; /* return popcount(x); */
}

kernel void bitcount(global const uint* restrict in, global uint* restrict out, uint n) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    const uint popcount_of_word = my_popcount(in[i]);
    out[i] = popcount_of_word;
  }
}
