#define TILE 16

// Sets c (m by n) to a (m by k) times b (k by n). All three are row-major.
// The launch covers c with groups of 16 by 16, with dimension 0 along a row.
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
    // Work-items beyond c still fetch for the others. Zeros beyond the matrices add nothing.
    const size_t a_column = start + local_x;
    const size_t b_row = start + local_y;
    a_tile[local_y][local_x] = row < m && a_column < k ? a[row * k + a_column] : 0.0f;
    b_tile[local_y][local_x] = b_row < k && column < n ? b[b_row * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < TILE; ++i) {
      sum += a_tile[local_y][i] * b_tile[i][local_x];
    }
    // Nobody may fetch the next tiles while another still reads these.
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (row < m && column < n) {
    c[row * n + column] = sum;
  }
}
