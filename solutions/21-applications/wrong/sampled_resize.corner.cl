// Reads at the corner of the pixel, so the picture moves by half a pixel.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(out);
  if (pixel.x >= size.x || pixel.y >= size.y) {
    return;
  }

  const float2 centre = convert_float2(pixel) / convert_float2(size);
  write_imagef(out, pixel, read_imagef(in, sampler, centre));  // draws: wrong-output
}
