kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  local float tile[16 * 17];
  uint lx = get_local_id(0), ly = get_local_id(1);
  uint x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) tile[ly * 17 + lx] = in[y * width + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  x = get_group_id(1) * 16 + lx;
  y = get_group_id(0) * 16 + ly;
  if (x < height && y < width) out[y * height + x] = tile[lx * 17 + ly];
}
