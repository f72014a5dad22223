// Scalars, a reciprocal, and the long spelling of the qualifiers.
__kernel void sampled_resize(__read_only image2d_t source, const sampler_t how,
                             __write_only image2d_t target) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < get_image_width(target) && y < get_image_height(target)) {
    const float across = 1.0f / get_image_width(target);
    const float down = 1.0f / get_image_height(target);
    const float2 place = (float2)(x * across + across / 2, y * down + down / 2);
    const float4 colour = read_imagef(source, how, place);
    write_imagef(target, (int2)(x, y), colour);
  }
}
