// Work-items beyond n leave before the barriers.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  if (i >= n) {
    return;
  }
  scratch[item] = in[i];

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);  // draws: divergent-barrier
    if (item < stride && i + stride < n) {
      scratch[item] = fmax(scratch[item], scratch[item + stride]);
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
