// The distance itself is used as the index into weights.
kernel void blur_rows(global const uchar* in, global float* halfway, uint width, uint height,
                      constant float* weights, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  float sum = 0.0f;
  for (int dx = -radius; dx <= radius; ++dx) {
    const int column = clamp(x + dx, 0, (int)width - 1);
    sum += weights[dx] * in[y * width + column];  // draws: out-of-bounds
  }
  halfway[y * width + x] = sum;  // draws: wrong-output
}

kernel void blur_columns(global const float* halfway, global uchar* out, uint width, uint height,
                         constant float* weights, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  float sum = 0.0f;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    sum += weights[radius + dy] * halfway[row * width + x];
  }
  out[y * width + x] = convert_uchar_sat_rte(sum);
}
