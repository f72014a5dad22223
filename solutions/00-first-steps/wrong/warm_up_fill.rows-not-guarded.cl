// The guard tests the column, but not the row.
kernel void warm_up_fill(global uint* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width) {
    out[y * width + x] = x + 100 * y;  // draws: out-of-bounds
  }
}
