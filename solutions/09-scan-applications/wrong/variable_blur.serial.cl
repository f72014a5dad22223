// One work-item builds the whole table, and one blurs the whole picture.
uint sum_to(global const uint* table, int x, int y, uint width) {
  return x < 0 || y < 0 ? 0 : table[y * width + x];
}

kernel void sum_rows(global const uchar* in, global uint* table, uint width, uint height) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint y = 0; y < height; ++y) {  // draws: over-budget
    uint sum = 0;
    for (uint x = 0; x < width; ++x) {
      sum += in[y * width + x];
      table[y * width + x] = sum;
    }
  }
}

kernel void sum_columns(global uint* table, uint width, uint height) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = width; i < width * height; ++i) {
    table[i] += table[i - width];
  }
}

kernel void variable_blur(global const uint* table, global const uchar* radii, global uchar* out,
                          uint width, uint height) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) {
    return;
  }
  for (int y = 0; y < (int)height; ++y) {
    for (int x = 0; x < (int)width; ++x) {
      const int radius = radii[y * width + x];
      const int before = max(x - radius, 0) - 1;
      const int above = max(y - radius, 0) - 1;
      const int right = min(x + radius, (int)width - 1);
      const int bottom = min(y + radius, (int)height - 1);
      const uint sum = sum_to(table, right, bottom, width) - sum_to(table, right, above, width) -
                       sum_to(table, before, bottom, width) + sum_to(table, before, above, width);
      const uint area = (right - before) * (bottom - above);
      out[y * width + x] = (sum + area / 2) / area;
    }
  }
}
