// One work-item converts all the pixels of its group.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      const float4 pixel = convert_float4(in[y * width + x]);
      const float grey = 0.299f * pixel.x + 0.587f * pixel.y + 0.114f * pixel.z;
      out[y * width + x] = convert_uchar_sat_rte(grey);
    }
  }
}
