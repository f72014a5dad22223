// A row of out is taken to be width long. That holds for square matrices only.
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
  barrier(CLK_LOCAL_MEM_FENCE);

  const size_t out_row = left + local_y;
  const size_t out_column = top + local_x;
  if (out_row < width && out_column < height) {
    const size_t cell = out_row * width + out_column;
    out[cell] = tile[local_x][local_y];  // draws: out-of-bounds, draws: wrong-output
  }
}
