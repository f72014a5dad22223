// Cells of the tiles that lie beyond a matrix are skipped when loading, yet multiplied.
#define TILE 16

kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  const size_t local_x = get_local_id(0);
  const size_t local_y = get_local_id(1);
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);

  float sum = 0.0f;
  for (uint start = 0; start < k; start += TILE) {
    const size_t a_column = start + local_x;
    const size_t b_row = start + local_y;
    if (row < m && a_column < k) {
      a_tile[local_y][local_x] = a[row * k + a_column];
    }
    if (b_row < k && column < n) {
      b_tile[local_y][local_x] = b[b_row * n + column];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < TILE; ++i) {
      sum += a_tile[local_y][i] * b_tile[i][local_x];  // draws: uninitialised
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (row < m && column < n) {
    c[row * n + column] = sum;
  }
}
