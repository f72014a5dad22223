// Adds to a private variable that was never given a value.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  float share;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    share += a[i] * b[i];  // draws: uninitialised
  }

  const size_t item = get_local_id(0);
  scratch[item] = share;
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
