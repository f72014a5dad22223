// Sets c[i] to a[i] + b[i] for each i below n.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  // TODO
}
