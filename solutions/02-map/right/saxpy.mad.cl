// mad inside a helper, and a grid-stride loop.
void accumulate(global float* cell, float a, float x) { *cell = mad(a, x, *cell); }

kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    accumulate(y + i, a, x[i]);
  }
}
