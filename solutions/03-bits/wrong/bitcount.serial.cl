// The bits of a word are counted side by side, but work-item 0 takes all the words.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    uint counts = in[i];
    counts = (counts & 0x55555555) + ((counts >> 1) & 0x55555555);
    counts = (counts & 0x33333333) + ((counts >> 2) & 0x33333333);
    counts = (counts + (counts >> 4)) & 0x0F0F0F0F;
    out[i] = (counts * 0x01010101) >> 24;
  }
}
