// Adds each row from its end, with fused multiplications.
__kernel void sparse_matvec(__global const uint* ptr, __global const uint* col,
                            __global const float* val, __global const float* x, __global float* y,
                            uint rows) {
  int r = get_global_id(0);
  if (r >= rows) return;
  y[r] = 0;
  for (int e = (int)ptr[r + 1] - 1; e >= (int)ptr[r]; e--) y[r] = fma(val[e], x[col[e]], y[r]);
}
