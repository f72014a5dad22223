// out has height rows of width cells. Sets the cell in column x and row y to x + 100 * y.
// There is one work-item for each cell, rounded up to whole work-groups of 16 by 16.
kernel void warm_up_fill(global uint* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  // The launch is rounded up in both dimensions.
  if (x < width && y < height) {
    out[y * width + x] = x + 100 * y;
  }
}
