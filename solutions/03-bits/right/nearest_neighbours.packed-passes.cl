// No list: distance and index share one key, and each pass finds the least key not yet taken.
__kernel void nearest_neighbours(__global const uint4* queries, uint query_count,
                                 __global const uint4* strings, uint string_count, uint k,
                                 __global uint* nearest) {
  int q = get_global_id(0);
  if (q >= query_count) return;
  int taken = -1;
  for (int rank = 0; rank < k; rank++) {
    int least = INT_MAX;
    for (int j = 0; j < string_count; j++) {
      uint4 c = popcount(queries[q] ^ strings[j]);
      int key = (c.s0 + c.s1 + c.s2 + c.s3) << 20 | j;
      if (key > taken) least = min(least, key);
    }
    nearest[q * k + rank] = least & 0xFFFFF;
    taken = least;
  }
}
