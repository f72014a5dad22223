// The bounds test encloses the barriers, so work-items beyond c never reach them.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  local float a_tile[16][16];
  local float b_tile[16][16];
  const size_t x = get_local_id(0);
  const size_t y = get_local_id(1);
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);
  if (row < m && column < n) {
    float sum = 0.0f;
    for (uint start = 0; start < k; start += 16) {
      a_tile[y][x] = start + x < k ? a[row * k + start + x] : 0.0f;
      b_tile[y][x] = start + y < k ? b[(start + y) * n + column] : 0.0f;
      barrier(CLK_LOCAL_MEM_FENCE);  // draws: divergent-barrier
      for (uint i = 0; i < 16; ++i) {
        sum += a_tile[y][i] * b_tile[i][x];
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
  }
}
