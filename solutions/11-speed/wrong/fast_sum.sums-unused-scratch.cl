// Makes scratch for the most groups, and adds up all of it although fewer were launched.
#define GROUP_SIZE 64

#ifdef __cplusplus

void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  const uint groups = min((n + GROUP_SIZE - 1) / GROUP_SIZE, 4 * queue.compute_units);
  const Buffer partial = queue.scratch(4 * queue.compute_units);
  queue.launch("sum", groups, GROUP_SIZE, in, n, partial);
  queue.launch("sum", 1, GROUP_SIZE, partial, 4 * queue.compute_units, total);
}

#else

kernel void sum(global const uint* in, uint n, global uint* partial) {
  local uint sums[GROUP_SIZE];
  const uint item = get_local_id(0);
  uint own = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    own += in[i];  // draws: uninitialised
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
