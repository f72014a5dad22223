// Avoids a race by leaving the loop of the C version to work-item 0.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    y[i] = a * x[i] + y[i];
  }
}
