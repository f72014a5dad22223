// The first stride is written out, so only groups of 256 work.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (size_t stride = 128; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];  // draws: out-of-bounds
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
