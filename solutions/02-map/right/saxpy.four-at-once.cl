// A quarter of the work-items do four values each, and the last of them does the tail.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const uint quad = get_global_id(0);
  if (4 * quad + 4 <= n) {
    vstore4(vload4(quad, y) + a * vload4(quad, x), quad, y);
  } else {
    for (uint i = 4 * quad; i < n; ++i) {
      y[i] += a * x[i];
    }
  }
}
