// Right on any device, and as slow on a GPU as anything can be.
#define GROUP_SIZE 1

#ifdef __cplusplus

void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  queue.launch("sum", 1, GROUP_SIZE, in, n, total);
}

#else

kernel void sum(global const uint* in, uint n, global uint* partial) {
  local uint sums[GROUP_SIZE];
  const uint item = get_local_id(0);
  uint own = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {  // draws: over-budget
    own += in[i];
  }
  sums[item] = own;
  for (uint stride = GROUP_SIZE / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      sums[item] += sums[item + stride];
    }
  }
  if (item == 0) {
    partial[get_group_id(0)] = sums[0];
  }
}

#endif
