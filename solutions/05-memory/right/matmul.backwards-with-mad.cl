// Adds in another order: the last tile first, into two sums, with mad.
#define TS 16

float fetch(__global const float* matrix, int r, int c, int rows, int cols) {
  return (r < rows && c < cols) ? matrix[r * cols + c] : 0;
}

__kernel void matmul(__global const float* restrict A, __global const float* restrict B,
                     __global float* restrict C, const uint M, const uint K, const uint N) {
  __local float As[TS * TS], Bs[TS * TS];
  const int tx = get_local_id(0), ty = get_local_id(1);
  const int col = get_global_id(0), row = get_global_id(1);
  float even = 0, odd = 0;
  for (int t = (K - 1) / TS; t >= 0; t--) {
    barrier(CLK_LOCAL_MEM_FENCE);
    As[ty * TS + tx] = fetch(A, row, t * TS + tx, M, K);
    Bs[ty * TS + tx] = fetch(B, t * TS + ty, col, K, N);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < TS; i += 2) {
      even = mad(As[ty * TS + i], Bs[i * TS + tx], even);
      odd = mad(As[ty * TS + i + 1], Bs[(i + 1) * TS + tx], odd);
    }
  }
  if (row < M && col < N) C[row * N + col] = odd + even;
}
