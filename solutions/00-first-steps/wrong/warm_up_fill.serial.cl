// One work-item fills the whole table.
kernel void warm_up_fill(global uint* out, uint width, uint height) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) {
    return;
  }
  for (uint y = 0; y < height; ++y) {  // draws: over-budget
    for (uint x = 0; x < width; ++x) {
      out[y * width + x] = x + 100 * y;
    }
  }
}
