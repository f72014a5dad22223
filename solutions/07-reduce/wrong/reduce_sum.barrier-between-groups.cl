// Tries to finish in one launch, trusting a barrier to wait for the results of the other groups.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (i == 0) {
    for (size_t group = 1; group < get_num_groups(0); ++group) {
      partial[0] += partial[group];  // draws: race
    }
  }
}
