// Only the group's own pixels are shared; the halo is left to the cache. Some cells stay unset.
kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint width, uint height,
                           int radius) {
  local uchar own[16][16];
  const int x = get_global_id(0), y = get_global_id(1);
  const int left = x - x % 16, top = y - y % 16;
  const bool inside = x < width && y < height;
  if (inside) own[y - top][x - left] = in[y * width + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!inside) return;
  int sum = 0;
  for (int j = y - radius; j <= y + radius; j++) {
    for (int i = x - radius; i <= x + radius; i++) {
      const int u = clamp(i, 0, (int)width - 1), v = clamp(j, 0, (int)height - 1);
      if (u / 16 == x / 16 && v / 16 == y / 16) sum += own[v - top][u - left];
      else sum += in[v * width + u];
    }
  }
  out[y * width + x] = convert_uchar_sat_rte(sum / pown(2.0f * radius + 1.0f, 2));
}
