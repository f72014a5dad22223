// No tiles: each work-item fetches a whole row and a whole column for itself.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);
  if (row < m && column < n) {
    float sum = 0.0f;
    for (uint i = 0; i < k; ++i) {
      sum += a[row * k + i] * b[i * n + column];  // draws: over-budget
    }
    c[row * n + column] = sum;
  }
}
