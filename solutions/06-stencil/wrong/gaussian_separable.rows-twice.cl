// The second kernel is a copy of the first, and blurs along the rows again.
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
    sum += weights[radius + dx] * in[y * width + column];
  }
  halfway[y * width + x] = sum;
}

kernel void blur_columns(global const float* halfway, global uchar* out, uint width, uint height,
                         constant float* weights, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  float sum = 0.0f;
  for (int dx = -radius; dx <= radius; ++dx) {
    const int column = clamp(x + dx, 0, (int)width - 1);
    sum += weights[radius + dx] * halfway[y * width + column];
  }
  out[y * width + x] = convert_uchar_sat_rte(sum);  // draws: wrong-output
}
