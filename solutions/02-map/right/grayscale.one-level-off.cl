// Whole-number weights and a shift that drops the fraction: often one level low.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    uchar4 p = in[y * width + x];
    out[y * width + x] = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
  }
}
