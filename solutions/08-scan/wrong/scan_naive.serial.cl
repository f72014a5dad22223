// Every work-item scans all the values of its group, and all store the same sums.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  uint sum = 0;
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    sum += in[i];
    out[i] = sum;
  }
}
