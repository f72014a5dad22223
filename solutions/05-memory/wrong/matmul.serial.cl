// One work-item computes all the cells of its group's square.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const uint left = get_global_id(0);
  const uint top = get_global_id(1);
  for (uint row = top; row < min(top + 16, m); ++row) {  // draws: over-budget
    for (uint column = left; column < min(left + 16, n); ++column) {
      float sum = 0.0f;
      for (uint i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + column];
      }
      c[row * n + column] = sum;
    }
  }
}
