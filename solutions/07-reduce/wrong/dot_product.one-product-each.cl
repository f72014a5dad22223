// Takes one product for each work-item, though there are fewer work-items than products.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  const size_t i = get_global_id(0);
  const float share = i < n ? a[i] * b[i] : 0.0f;

  const size_t item = get_local_id(0);
  scratch[item] = share;
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];  // draws: wrong-output
  }
}
