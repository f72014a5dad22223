// One work-item adds all the products to one float, which in the end no longer feels them.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  float sum = 0.0f;
  if (get_global_id(0) == 0) {
    for (uint i = 0; i < n; ++i) {  // draws: over-budget
      sum += a[i] * b[i];
    }
  }
  if (get_local_id(0) == 0) {
    partial[get_group_id(0)] = sum;  // draws: wrong-output
  }
}
