// One work-item blurs all the pixels of its group.
uchar pixel_at(global const uchar* in, int x, int y, int width, int height) {
  return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void box_blur(global const uchar* in, global uchar* out, uint width, uint height,
                     int radius) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  const int area = (2 * radius + 1) * (2 * radius + 1);
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      int sum = 0;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          sum += pixel_at(in, x + dx, y + dy, width, height);
        }
      }
      out[y * width + x] = (sum + area / 2) / area;
    }
  }
}
