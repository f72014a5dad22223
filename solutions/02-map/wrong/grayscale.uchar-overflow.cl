// The sum in hundredths is kept in a uchar, which wraps around after 255.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const uchar4 colour = in[y * width + x];
    const uchar hundredths = 30 * colour.x + 59 * colour.y + 11 * colour.z;
    out[y * width + x] = hundredths / 100;  // draws: wrong-output
  }
}
