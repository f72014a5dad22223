// The spare work-items are sent to the last cell, which is then updated by several.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const uint i = min((uint)get_global_id(0), n - 1);
  y[i] = a * x[i] + y[i];  // draws: race
}
