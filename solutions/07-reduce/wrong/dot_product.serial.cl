// One work-item adds up the shares of its whole group, each in a short chain of its own.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  if (get_local_id(0) != 0) {
    return;
  }
  float total = 0.0f;
  for (uint item = 0; item < get_local_size(0); ++item) {  // draws: over-budget
    float share = 0.0f;
    for (size_t i = get_global_id(0) + item; i < n; i += get_global_size(0)) {
      share += a[i] * b[i];
    }
    total += share;
  }
  partial[get_group_id(0)] = total;
}
