// The colours are subtracted as uchar vectors, so a difference of -1 becomes 255.
kernel void bilateral(global const uchar4* in, global uchar4* out, uint width, uint height,
                      int radius, float sigma_space, float sigma_colour) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const uchar4 pixel = in[y * width + x];
  const float space_scale = -0.5f / (sigma_space * sigma_space);
  const float colour_scale = -0.5f / (sigma_colour * sigma_colour);

  float3 sum = 0.0f;
  float total_weight = 0.0f;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0, (int)width - 1);
      const float3 colour = convert_float3(in[row * width + column].xyz);
      const float3 difference = convert_float3(in[row * width + column].xyz - pixel.xyz);
      const float weight =
          exp(space_scale * (dx * dx + dy * dy) + colour_scale * dot(difference, difference));
      sum += weight * colour;
      total_weight += weight;
    }
  }
  const uchar3 mean = convert_uchar3_sat_rte(sum / total_weight);
  out[y * width + x] = (uchar4)(mean, pixel.w);  // draws: wrong-output
}
