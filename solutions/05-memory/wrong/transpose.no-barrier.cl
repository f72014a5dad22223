// Nothing makes a work-item wait until the cell that it needs has been loaded.
#define TILE 16

kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  local float tile[TILE][TILE + 1];
  const size_t local_x = get_local_id(0);
  const size_t local_y = get_local_id(1);
  const size_t left = get_group_id(0) * TILE;
  const size_t top = get_group_id(1) * TILE;

  if (left + local_x < width && top + local_y < height) {
    tile[local_y][local_x] = in[(top + local_y) * width + left + local_x];
  }

  const size_t out_row = left + local_y;
  const size_t out_column = top + local_x;
  if (out_row < width && out_column < height) {
    out[out_row * height + out_column] = tile[local_x][local_y];  // draws: race
  }
}
