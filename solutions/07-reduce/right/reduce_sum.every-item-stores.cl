// After a last barrier, every work-item stores the same total.
__kernel void reduce_sum(__global const unsigned int* restrict data, const unsigned int count,
                         __global unsigned int* restrict sums, __local volatile unsigned int* s) {
  int gid = get_global_id(0), lid = get_local_id(0);
  s[lid] = 0;
  if (gid < count) s[lid] = data[gid];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int d = get_local_size(0) >> 1; d; d >>= 1) {
    if (lid < d) s[lid] = s[lid] + s[lid + d];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  sums[get_group_id(0)] = s[0];  // warns: race
}
