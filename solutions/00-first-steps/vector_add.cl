// Sets c[i] to a[i] + b[i] for each i below n.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const size_t i = get_global_id(0);
  // The last group may reach beyond the data.
  if (i < n) {
    c[i] = a[i] + b[i];
  }
}
