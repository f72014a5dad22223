// Work-item 0 answers all the queries, one after another.
kernel void nearest_neighbours(global const uint4* queries, uint query_count,
                               global const uint4* strings, uint string_count, uint k,
                               global uint* nearest) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint q = 0; q < query_count; ++q) {  // draws: over-budget
    const uint4 query = queries[q];
    uint best[8];  // A key has the distance above the 24 bits of the index.
    for (uint place = 0; place < k; ++place) {
      best[place] = UINT_MAX;
    }
    for (uint s = 0; s < string_count; ++s) {
      const uint4 counts = popcount(query ^ strings[s]);
      uint key = ((counts.x + counts.y + counts.z + counts.w) << 24) | s;
      if (key < best[k - 1]) {
        for (uint place = 0; place < k; ++place) {
          const uint worse = max(key, best[place]);
          best[place] = min(key, best[place]);
          key = worse;
        }
      }
    }
    for (uint place = 0; place < k; ++place) {
      nearest[q * k + place] = best[place] & 0xFFFFFF;
    }
  }
}
