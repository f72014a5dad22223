// No tile: neighbouring work-items write cells that lie a whole row apart.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    out[x * height + y] = in[y * width + x];  // draws: over-budget
  }
}
