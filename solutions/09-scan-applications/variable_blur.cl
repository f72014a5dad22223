// Blurs a grey picture with a different radius for each pixel, using a summed-area table.
// in, table, radii and out all have height rows of width values. Launches are rounded up to whole
// work-groups.

// First launch, one work-item for each row: table becomes the inclusive scan of each row of in.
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

// Second launch, one work-item for each column: each column of table becomes its inclusive scan.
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

// Third launch, one work-item for each pixel in groups of 16 by 16: out is the mean, rounded to the
// nearest level, of the picture's pixels that lie at most the pixel's radius away in both x and y.
kernel void variable_blur(global const uint* table, global const uchar* radii, global uchar* out,
                          uint width, uint height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  // The window takes in right and bottom, but begins just after left and top, which may be -1.
  const int radius = radii[y * width + x];
  const int left = max(x - radius, 0) - 1;
  const int top = max(y - radius, 0) - 1;
  const int right = min(x + radius, (int)width - 1);
  const int bottom = min(y + radius, (int)height - 1);

  // Unsigned sums wrap, so the result is exact even if a corner or a step on the way is not.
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
  const uint area = (right - left) * (bottom - top);
  out[y * width + x] = (sum + area / 2) / area;
}
