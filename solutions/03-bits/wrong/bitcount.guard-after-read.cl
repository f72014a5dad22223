// Reads the word before it asks whether there is one.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  uint word = in[i];  // draws: out-of-bounds
  if (i < n) {
    word = (word & 0x55555555u) + ((word >> 1) & 0x55555555u);
    word = (word & 0x33333333u) + ((word >> 2) & 0x33333333u);
    word = (word & 0x0F0F0F0Fu) + ((word >> 4) & 0x0F0F0F0Fu);
    word = (word & 0x00FF00FFu) + ((word >> 8) & 0x00FF00FFu);
    out[i] = (word & 0xFFFFu) + (word >> 16);
  }
}
