// Five rounds in a loop, with the masks in a private array.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const uint masks[5] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
  const int i = get_global_id(0);
  if (i < (int)n) {
    out[i] = in[i];
    for (int step = 0; step < 5; step++) {
      out[i] = (out[i] & masks[step]) + ((out[i] >> (1 << step)) & masks[step]);
    }
  }
}
