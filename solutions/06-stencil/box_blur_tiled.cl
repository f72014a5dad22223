#define GROUP_SIDE 16
#define LARGEST_RADIUS 4
#define LARGEST_TILE_SIDE (GROUP_SIDE + 2 * LARGEST_RADIUS)

// Sets each pixel of out to the rounded mean of the pixels of in that lie within radius of it
// along both axes. radius is from 0 to 4. Coordinates beyond the border are clamped.
// A group shares what it reads through local memory.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint width, uint height,
                           int radius) {
  local uchar tile[LARGEST_TILE_SIDE][LARGEST_TILE_SIDE];
  const int local_x = get_local_id(0);
  const int local_y = get_local_id(1);

  // tile[0][0] is the pixel at (left, top), which may lie beyond the border.
  const int left = (int)get_group_id(0) * GROUP_SIDE - radius;
  const int top = (int)get_group_id(1) * GROUP_SIDE - radius;
  const int tile_side = GROUP_SIDE + 2 * radius;
  for (int tile_y = local_y; tile_y < tile_side; tile_y += GROUP_SIDE) {
    const int row = clamp(top + tile_y, 0, (int)height - 1);
    for (int tile_x = local_x; tile_x < tile_side; tile_x += GROUP_SIDE) {
      const int column = clamp(left + tile_x, 0, (int)width - 1);
      tile[tile_y][tile_x] = in[row * width + column];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Work-items beyond the image have helped to load, and only now may leave.
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const int window_side = 2 * radius + 1;
  uint sum = 0;
  for (int down = 0; down < window_side; ++down) {
    for (int across = 0; across < window_side; ++across) {
      sum += tile[local_y + down][local_x + across];
    }
  }
  const uint count = window_side * window_side;
  out[y * width + x] = (sum + count / 2) / count;
}
