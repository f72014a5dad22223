// Work-item 0 runs the loop of the C version while the others stand idle.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    c[i] = a[i] + b[i];
  }
}
