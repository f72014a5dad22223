// Every work-item compares all the pairs of its group, and all store the same distances.
kernel void hamming128(global const uint4* a, global const uint4* b, global uint* distances,
                       uint n) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    const uint4 counts = popcount(a[i] ^ b[i]);
    distances[i] = counts.x + counts.y + counts.z + counts.w;
  }
}
