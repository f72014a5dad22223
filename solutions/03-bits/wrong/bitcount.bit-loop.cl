// Looks at one bit at a time: right, but three operations for each bit.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint word = in[i];
    uint count = 0;
    for (uint bit = 0; bit < 32; ++bit) {
      count += (word >> bit) & 1u;  // draws: over-budget
    }
    out[i] = count;
  }
}
