// One work-item filters all the pixels of its group.
uchar4 pixel_at(global const uchar4* in, int x, int y, int width, int height) {
  return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void bilateral(global const uchar4* in, global uchar4* out, uint width, uint height,
                      int radius, float sigma_space, float sigma_colour) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      const uchar4 centre = in[y * width + x];
      float3 sum = 0.0f;
      float total_weight = 0.0f;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          const float3 colour = convert_float3(pixel_at(in, x + dx, y + dy, width, height).xyz);
          const float3 difference = colour - convert_float3(centre.xyz);
          const float in_space = (dx * dx + dy * dy) / (sigma_space * sigma_space);
          const float in_colour = dot(difference, difference) / (sigma_colour * sigma_colour);
          const float weight = exp(-0.5f * (in_space + in_colour));
          sum += weight * colour;
          total_weight += weight;
        }
      }
      out[y * width + x] = (uchar4)(convert_uchar3_sat_rte(sum / total_weight), centre.w);
    }
  }
}
