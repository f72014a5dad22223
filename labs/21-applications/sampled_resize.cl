// Stretches the image in over the image out. Each pixel of out gets the colour that the sampler
// reads from in at the place of that pixel's centre. The sampler takes normalised coordinates.
// The launch covers out with groups of 16 by 16, dimension 0 along a row.
kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  // TODO
}
