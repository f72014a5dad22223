// Replaces y[i] with a * x[i] + y[i] for each i below n.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  // TODO
}
