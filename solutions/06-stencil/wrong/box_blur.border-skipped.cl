// Pixels whose window crosses the border are never written.
kernel void box_blur(global const uchar* in, global uchar* out, uint width, uint height,
                     int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < radius || y < radius || x + radius >= width || y + radius >= height) {
    return;
  }

  uint sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = y + dy;
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = x + dx;
      sum += in[row * width + column];
    }
  }
  const uint count = (2 * radius + 1) * (2 * radius + 1);
  out[y * width + x] = (sum + count / 2) / count;  // draws: unwritten-output
}
