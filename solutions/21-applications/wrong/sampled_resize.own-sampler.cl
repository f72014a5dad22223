// Ignores the sampler that the host has chosen.
constant sampler_t smooth =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(out);
  if (pixel.x >= size.x || pixel.y >= size.y) {
    return;
  }

  const float2 centre = (convert_float2(pixel) + 0.5f) / convert_float2(size);
  write_imagef(out, pixel, read_imagef(in, smooth, centre));  // draws: wrong-output
}
