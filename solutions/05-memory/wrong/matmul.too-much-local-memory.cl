// Keeps whole rows of a in local memory: 64 KiB, twice what OpenCL 1.2 promises.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  local float rows[16][1024];  // draws: not-portable
  const size_t column = get_global_id(0);
  const size_t row = get_global_id(1);
  for (size_t i = get_local_id(0); i < k && row < m; i += 16) {
    rows[get_local_id(1)][i] = a[row * k + i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (row < m && column < n) {
    float sum = 0.0f;
    for (uint i = 0; i < k; ++i) {
      sum += rows[get_local_id(1)][i] * b[i * n + column];
    }
    c[row * n + column] = sum;
  }
}
