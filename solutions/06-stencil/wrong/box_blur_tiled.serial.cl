// The whole group loads the tile, and then one work-item blurs all its pixels.
uchar pixel_at(global const uchar* in, int x, int y, int width, int height) {
  return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint width, uint height,
                           int radius) {
  local uchar tile[24][24];
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int row = get_local_id(1); row < 16 + 2 * radius; row += 16) {
    for (int column = get_local_id(0); column < 16 + 2 * radius; column += 16) {
      tile[row][column] = pixel_at(in, left + column - radius, top + row - radius, width, height);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int area = (2 * radius + 1) * (2 * radius + 1);
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      int sum = 0;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          sum += tile[y - top + radius + dy][x - left + radius + dx];
        }
      }
      out[y * width + x] = (sum + area / 2) / area;
    }
  }
}
