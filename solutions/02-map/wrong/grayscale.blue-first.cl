// The channels are taken in the order blue, green, red.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const float4 colour = convert_float4(in[y * width + x]);
    const float grey = 0.114f * colour.x + 0.587f * colour.y + 0.299f * colour.z;
    out[y * width + x] = convert_uchar_sat_rte(grey);  // draws: wrong-output
  }
}
