// Right, but every work-item fetches its whole window from global memory.
kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint width, uint height,
                           int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  uint sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0, (int)width - 1);
      sum += in[row * width + column];  // draws: over-budget
    }
  }
  const uint count = (2 * radius + 1) * (2 * radius + 1);
  out[y * width + x] = (sum + count / 2) / count;
}
