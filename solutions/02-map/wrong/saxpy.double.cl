// The product is held in a double, which many GPUs lack.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const double product = (double)a * x[i];  // draws: not-portable
    y[i] = product + y[i];
  }
}
