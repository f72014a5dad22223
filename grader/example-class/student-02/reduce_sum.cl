kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  uint gid = get_global_id(0);
  uint lid = get_local_id(0);
  scratch[lid] = gid < n ? in[gid] : 0;
  for (uint stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    if (lid < stride)
      scratch[lid] += scratch[lid + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0) partial[get_group_id(0)] = scratch[0];
}
