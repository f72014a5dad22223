// An 18 by 18 tile in local memory; the median is built bit by bit, with no sort.
kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  local uchar tile[18][18];
  const int lx = get_local_id(0), ly = get_local_id(1);
  const int x = get_global_id(0), y = get_global_id(1);
  for (int i = ly * 16 + lx; i < 18 * 18; i += 256) {
    const int column = clamp(x - lx - 1 + i % 18, 0, (int)width - 1);
    const int row = clamp(y - ly - 1 + i / 18, 0, (int)height - 1);
    tile[i / 18][i % 18] = in[row * width + column];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= width || y >= height) return;
  const int3 above = convert_int3(vload3(0, &tile[ly][lx]));
  const int3 level = convert_int3(vload3(0, &tile[ly + 1][lx]));
  const int3 below = convert_int3(vload3(0, &tile[ly + 2][lx]));
  int median = 0;
  for (int bit = 128; bit > 0; bit >>= 1) {
    const int guess = median | bit;
    const int3 reach = -((above >= guess) + (level >= guess) + (below >= guess));
    if (reach.x + reach.y + reach.z >= 5) median = guess;
  }
  out[y * width + x] = median;
}
