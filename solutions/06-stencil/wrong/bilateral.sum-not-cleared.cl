// The sum of the weights starts with whatever its register held.
kernel void bilateral(global const uchar4* in, global uchar4* out, uint width, uint height,
                      int radius, float sigma_space, float sigma_colour) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const uchar4 pixel = in[y * width + x];
  const float3 centre = convert_float3(pixel.xyz);
  const float space_scale = -0.5f / (sigma_space * sigma_space);
  const float colour_scale = -0.5f / (sigma_colour * sigma_colour);

  float3 sum = 0.0f;
  float total_weight;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0, (int)width - 1);
      const float3 colour = convert_float3(in[row * width + column].xyz);
      const float3 difference = colour - centre;
      const float weight =
          exp(space_scale * (dx * dx + dy * dy) + colour_scale * dot(difference, difference));
      sum += weight * colour;
      total_weight += weight;  // draws: uninitialised
    }
  }
  out[y * width + x] = (uchar4)(convert_uchar3_sat_rte(sum / total_weight), pixel.w);
}
