// The local id starts again in each group, so all groups do the first cells.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const size_t i = get_local_id(0);
  if (i < n) {
    c[i] = a[i] + b[i];  // draws: unwritten-output
  }
}
