// A literal with no f draws a warning, and costs nothing.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    uchar4 p = in[y * width + x];
    float grey = 0.299f * p.x + 0.587f * p.y + 0.114f * p.z;
    out[y * width + x] = (uchar)(grey + 0.5);  // warns: not-portable
  }
}
