// A value from beyond the end is multiplied by zero, but it is read all the same.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const size_t i = get_global_id(0);
  const float factor = i < n ? a : 0.0f;
  const float term = factor * x[i];  // draws: out-of-bounds
  if (i < n) {
    y[i] += term;
  }
}
