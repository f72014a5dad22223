// The column and the row have changed places in the value.
kernel void warm_up_fill(global uint* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    out[y * width + x] = y + 100 * x;  // draws: wrong-output
  }
}
