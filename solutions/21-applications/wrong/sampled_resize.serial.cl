// One work-item does it all.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 size = get_image_dim(out);
  const bool is_first = get_global_id(0) == 0 && get_global_id(1) == 0;
  for (int cell = 0; is_first && cell < size.x * size.y; ++cell) {  // draws: over-budget
    const int2 pixel = (int2)(cell % size.x, cell / size.x);
    const float2 centre = (convert_float2(pixel) + 0.5f) / convert_float2(size);
    write_imagef(out, pixel, read_imagef(in, sampler, centre));
  }
}
