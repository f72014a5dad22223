// There is a barrier after each round, but none between the load and the first.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (item < stride) {
      scratch[item] += scratch[item + stride];  // draws: race
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
