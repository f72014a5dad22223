// Replaces y[i] with a * x[i] + y[i] for each i below n.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void saxpy(float a, global const float* x, global float* y, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    // In place is safe here, since no other work-item touches y[i].
    y[i] = a * x[i] + y[i];
  }
}
