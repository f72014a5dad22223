// In both passes, one work-item blurs all the pixels of its group.
kernel void blur_rows(global const uchar* in, global float* halfway, uint width, uint height,
                      constant float* weights, int radius) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      float sum = 0.0f;
      for (int d = -radius; d <= radius; ++d) {
        sum += weights[radius + d] * in[y * width + clamp(x + d, 0, (int)width - 1)];
      }
      halfway[y * width + x] = sum;
    }
  }
}

kernel void blur_columns(global const float* halfway, global uchar* out, uint width, uint height,
                         constant float* weights, int radius) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      float sum = 0.0f;
      for (int d = -radius; d <= radius; ++d) {
        sum += weights[radius + d] * halfway[clamp(y + d, 0, (int)height - 1) * width + x];
      }
      out[y * width + x] = convert_uchar_sat_rte(sum);
    }
  }
}
