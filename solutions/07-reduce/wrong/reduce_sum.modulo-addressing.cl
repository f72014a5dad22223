// The busy work-items are spread over all the warps, and each warp takes its own passes.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const uint item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (uint stride = 1; stride < get_local_size(0); stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item % (2 * stride) == 0) {
      scratch[item] += scratch[item + stride];  // draws: over-budget
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
