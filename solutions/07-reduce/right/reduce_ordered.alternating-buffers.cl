// Each round reads one half of scratch and packs its results into the other.
kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const int lid = get_local_id(0);
  local uint2* from = scratch;
  local uint2* to = scratch + get_local_size(0);
  from[lid] = get_global_id(0) < n ? in[get_global_id(0)] : (uint2)(1, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int count = get_local_size(0) / 2; count > 0; count /= 2) {
    if (lid < count) {
      const uint2 later = from[2 * lid + 1];
      to[lid] = later.xx * from[2 * lid] + (uint2)(0, later.y);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    local uint2* written = to;
    to = from;
    from = written;
  }
  if (lid == 0) {
    partial[get_group_id(0)] = from[0];
  }
}
