// A row is taken to be as long as the launch is wide, which is rounded up.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const size_t pixel = y * get_global_size(0) + x;
    const float4 colour = convert_float4(in[pixel]);  // draws: out-of-bounds
    out[pixel] = convert_uchar_sat_rte(0.299f * colour.x + 0.587f * colour.y + 0.114f * colour.z);
  }
}
