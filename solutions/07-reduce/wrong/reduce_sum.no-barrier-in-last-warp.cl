// Leaves out the barriers once 32 work-items are left, trusting a warp to run in lock step.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial,
                       volatile local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (stride >= 32 || stride == get_local_size(0) / 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item < stride) {
      scratch[item] += scratch[item + stride];  // draws: race
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
