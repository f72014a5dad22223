// Subtracts at the window's first row and column, not just before them, and so loses both.
kernel void sum_rows(global const uchar* in, global uint* table, uint width, uint height) {
  const size_t y = get_global_id(0);
  if (y >= height) {
    return;
  }
  uint sum = 0;
  for (uint x = 0; x < width; ++x) {
    sum += in[y * width + x];
    table[y * width + x] = sum;
  }
}

kernel void sum_columns(global uint* table, uint width, uint height) {
  const size_t x = get_global_id(0);
  if (x >= width) {
    return;
  }
  uint sum = 0;
  for (uint y = 0; y < height; ++y) {
    sum += table[y * width + x];
    table[y * width + x] = sum;
  }
}

kernel void variable_blur(global const uint* table, global const uchar* radii, global uchar* out,
                          uint width, uint height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const int radius = radii[y * width + x];
  const int left = max(x - radius, 0);
  const int top = max(y - radius, 0);
  const int right = min(x + radius, (int)width - 1);
  const int bottom = min(y + radius, (int)height - 1);

  uint sum = table[bottom * width + right];
  if (left >= 0) {
    sum -= table[bottom * width + left];
  }
  if (top >= 0) {
    sum -= table[top * width + right];
  }
  if (left >= 0 && top >= 0) {
    sum += table[top * width + left];
  }
  const uint area = (right - left + 1) * (bottom - top + 1);
  out[y * width + x] = (sum + area / 2) / area;  // draws: wrong-output
}
