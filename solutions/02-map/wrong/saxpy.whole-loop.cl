// The loop of the C version is kept, so every work-item updates every cell.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    y[i] = a * x[i] + y[i];  // draws: race
  }
}
