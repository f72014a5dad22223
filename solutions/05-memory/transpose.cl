#define TILE 16

// in has height rows of width values. Writes its transpose to out, which has width rows of height
// values.
// The launch covers in with groups of 16 by 16, with dimension 0 along a row.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  // The spare column spreads a tile's column over the banks.
  local float tile[TILE][TILE + 1];
  const size_t local_x = get_local_id(0);
  const size_t local_y = get_local_id(1);
  const size_t left = get_group_id(0) * TILE;
  const size_t top = get_group_id(1) * TILE;

  if (left + local_x < width && top + local_y < height) {
    tile[local_y][local_x] = in[(top + local_y) * width + left + local_x];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // The tile turns in local memory, so that neighbouring work-items still write neighbouring cells.
  const size_t out_row = left + local_y;
  const size_t out_column = top + local_x;
  if (out_row < width && out_column < height) {
    out[out_row * height + out_column] = tile[local_x][local_y];
  }
}
