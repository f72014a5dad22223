// One work-item for each query, in one shape for every device.
#define GROUP_SIZE 64

#ifdef __cplusplus

void fast_neighbours(Queue& queue, Buffer queries, uint query_count, Buffer strings,
                     uint string_count, Buffer nearest) {
  const uint groups = (query_count + GROUP_SIZE - 1) / GROUP_SIZE;
  queue.launch("search", groups, GROUP_SIZE, queries, query_count, strings, string_count, nearest);
}

#else

kernel void search(global const uint4* queries, uint query_count, global const uint4* strings,
                   uint string_count, global uint* nearest) {
  const uint q = get_global_id(0);
  if (q >= query_count) {
    return;
  }
  const uint4 query = queries[q];
  uint least = UINT_MAX;
  uint best = 0;
  for (uint index = 0; index < string_count; ++index) {
    const uint4 bits = popcount(query ^ strings[index]);
    const uint apart = bits.x + bits.y + bits.z + bits.w;
    if (apart < least) {
      least = apart;
      best = index;
    }
  }
  nearest[q] = best;
}

#endif
