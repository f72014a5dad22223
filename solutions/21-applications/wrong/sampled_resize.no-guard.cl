// Work-items beyond out write too.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(out);

  const float2 centre = (convert_float2(pixel) + 0.5f) / convert_float2(size);
  write_imagef(out, pixel, read_imagef(in, sampler, centre));  // draws: undefined
}
