// The coordinates are unsigned, so -1 is huge and is clamped to the far border.
kernel void box_blur(global const uchar* in, global uchar* out, uint width, uint height,
                     int radius) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  uint sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0u, height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0u, width - 1);
      sum += in[row * width + column];
    }
  }
  const uint count = (2 * radius + 1) * (2 * radius + 1);
  out[y * width + x] = (sum + count / 2) / count;  // draws: wrong-output
}
