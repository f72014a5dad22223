// The whole group loads local memory, and then one work-item scans all of it.
kernel void scan_segmented(global const uint* in, global const uchar* heads, global uint* out,
                           uint n, local uint* sums, local uint* flags) {
  if (get_global_id(0) < n) {
    sums[get_local_id(0)] = in[get_global_id(0)];
    flags[get_local_id(0)] = heads[get_global_id(0)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  uint sum = 0;
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    sum = (flags[i - first] ? 0 : sum) + sums[i - first];
    out[i] = sum;
  }
}
