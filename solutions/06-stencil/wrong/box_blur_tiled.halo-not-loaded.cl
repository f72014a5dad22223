// Each work-item loads its own pixel, and nobody loads the halo.
#define GROUP_SIDE 16
#define LARGEST_RADIUS 4
#define LARGEST_TILE_SIDE (GROUP_SIDE + 2 * LARGEST_RADIUS)

kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint width, uint height,
                           int radius) {
  local uchar tile[LARGEST_TILE_SIDE][LARGEST_TILE_SIDE];
  const int local_x = get_local_id(0);
  const int local_y = get_local_id(1);

  const int column = min((uint)get_global_id(0), width - 1);
  const int row = min((uint)get_global_id(1), height - 1);
  tile[local_y + radius][local_x + radius] = in[row * width + column];
  barrier(CLK_LOCAL_MEM_FENCE);

  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const int window_side = 2 * radius + 1;
  uint sum = 0;
  for (int down = 0; down < window_side; ++down) {
    for (int across = 0; across < window_side; ++across) {
      sum += tile[local_y + down][local_x + across];  // draws: uninitialised
    }
  }
  const uint count = window_side * window_side;
  out[y * width + x] = (sum + count / 2) / count;
}
