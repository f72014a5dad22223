// The whole group loads the tile, and then one work-item writes all of it.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  local float tile[16][17];
  if (get_global_id(0) < width && get_global_id(1) < height) {
    tile[get_local_id(1)][get_local_id(0)] = in[get_global_id(1) * width + get_global_id(0)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      out[x * height + y] = tile[y - top][x - left];
    }
  }
}
