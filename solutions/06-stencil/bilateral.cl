// Sets the colour of each pixel of out to the rounded weighted mean of the colours of in within
// radius of it along both axes, and copies its alpha. The neighbour at (dx, dy), whose colour lies
// at the distance c from the centre's in RGB space, has the weight
//   exp(-(dx^2 + dy^2) / (2 sigma_space^2) - c^2 / (2 sigma_colour^2)).
// radius is from 0 to 4. Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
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
  float total_weight = 0.0f;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0, (int)width - 1);
      const float3 colour = convert_float3(in[row * width + column].xyz);
      const float3 difference = colour - centre;
      // A product of two Gaussians needs only one exp.
      const float weight =
          exp(space_scale * (dx * dx + dy * dy) + colour_scale * dot(difference, difference));
      sum += weight * colour;
      total_weight += weight;
    }
  }
  // The centre's own weight is 1, so the divisor is never 0.
  out[y * width + x] = (uchar4)(convert_uchar3_sat_rte(sum / total_weight), pixel.w);
}
