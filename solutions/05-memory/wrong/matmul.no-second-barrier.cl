// A quick work-item overwrites the tiles while a slow one still reads them.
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
    a_tile[local_y][local_x] =  // draws: race
        row < m && a_column < k ? a[row * k + a_column] : 0.0f;
    b_tile[local_y][local_x] = b_row < k && column < n ? b[b_row * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < TILE; ++i) {
      sum += a_tile[local_y][i] * b_tile[i][local_x];
    }
  }

  if (row < m && column < n) {
    c[row * n + column] = sum;
  }
}
