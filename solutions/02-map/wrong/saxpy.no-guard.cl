// The spare work-items of the last group are not held back.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const size_t i = get_global_id(0);
  y[i] += a * x[i];  // draws: out-of-bounds
}
