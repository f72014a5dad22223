// The pixels are declared as uchar3, in the belief that this leaves alpha out of memory.
kernel void grayscale(global const uchar3* in,  // draws: signature
                      global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const float3 colour = convert_float3(in[y * width + x]);
    out[y * width + x] = convert_uchar_sat_rte(dot(colour, (float3)(0.299f, 0.587f, 0.114f)));
  }
}
