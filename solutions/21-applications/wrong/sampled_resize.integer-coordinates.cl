// A sampler that filters or normalises takes only float coordinates.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(out);
  if (pixel.x >= size.x || pixel.y >= size.y) {
    return;
  }

  const int2 source = pixel * get_image_dim(in) / size;
  write_imagef(out, pixel, read_imagef(in, sampler, source));  // draws: undefined
}
