// Cuts the window at the left and the top only.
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
  const int left = max(x - radius, 0) - 1;
  const int top = max(y - radius, 0) - 1;
  const int right = x + radius;
  const int bottom = y + radius;

  uint sum = table[bottom * width + right];  // draws: out-of-bounds
  if (left >= 0) {
    sum -= table[bottom * width + left];
  }
  if (top >= 0) {
    sum -= table[top * width + right];
  }
  if (left >= 0 && top >= 0) {
    sum += table[top * width + left];
  }
  const uint area = (right - left) * (bottom - top);
  out[y * width + x] = (sum + area / 2) / area;  // draws: wrong-output
}
