// Stretches the image in over the image out. Each pixel of out gets the colour that the sampler
// reads from in at the place of that pixel's centre. The sampler takes normalised coordinates.
// The launch covers out with groups of 16 by 16, dimension 0 along a row.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(out);
  // The sampler makes every read safe, but nothing does that for a write.
  if (pixel.x >= size.x || pixel.y >= size.y) {
    return;
  }

  // Both images reach from 0 to 1, so the size of in plays no part.
  const float2 centre = (convert_float2(pixel) + 0.5f) / convert_float2(size);
  write_imagef(out, pixel, read_imagef(in, sampler, centre));
}
