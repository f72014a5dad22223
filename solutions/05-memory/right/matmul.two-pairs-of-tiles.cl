// Two pairs of tiles take turns, so one barrier a step is enough. Cells beyond a matrix are never
// set and never read.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  local float a_tiles[2][16][16];
  local float b_tiles[2][16][16];
  const uint x = get_local_id(0);
  const uint y = get_local_id(1);
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);
  const bool inside = row < m && column < n;
  float sum = 0.0f;
  for (uint start = 0, turn = 0; start < k; start += 16, turn ^= 1) {
    const uint length = min(16u, k - start);
    if (row < m && x < length) {
      a_tiles[turn][y][x] = a[row * k + start + x];
    }
    if (column < n && y < length) {
      b_tiles[turn][y][x] = b[(start + y) * n + column];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; inside && i < length; ++i) {
      sum = fma(a_tiles[turn][y][i], b_tiles[turn][i][x], sum);
    }
  }
  if (inside) {
    c[row * n + column] = sum;
  }
}
