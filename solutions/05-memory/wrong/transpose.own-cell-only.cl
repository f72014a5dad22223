// Each work-item reads back the cell that it wrote, so the writes to out are as scattered as ever.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  local float tile[16][17];
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  const bool inside = x < width && y < height;
  if (inside) {
    tile[get_local_id(1)][get_local_id(0)] = in[y * width + x];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (inside) {
    out[x * height + y] = tile[get_local_id(1)][get_local_id(0)];  // draws: over-budget
  }
}
