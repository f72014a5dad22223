// A launch of one work-item compares every query with every string.
#ifdef __cplusplus

void fast_neighbours(Queue& queue, Buffer queries, uint query_count, Buffer strings,
                     uint string_count, Buffer nearest) {
  queue.launch("search_all", 1, 1, queries, query_count, strings, string_count, nearest);
}

#else

kernel void search_all(global const uint4* queries, uint query_count, global const uint4* strings,
                       uint string_count, global uint* nearest) {
  for (uint q = 0; q < query_count; ++q) {  // draws: over-budget
    const uint4 query = queries[q];
    uint least = UINT_MAX;
    uint best = 0;
    for (uint s = 0; s < string_count; ++s) {
      const uint4 counts = popcount(query ^ strings[s]);
      const uint differing = counts.x + counts.y + counts.z + counts.w;
      if (differing < least) {
        least = differing;
        best = s;
      }
    }
    nearest[q] = best;
  }
}

#endif
