// Groups of one item, each with four queries in private arrays.
#define BATCH 4
#define INDEX_BITS 24

#ifdef __cplusplus

void fast_neighbours(Queue& queue, Buffer queries, uint query_count, Buffer strings,
                     uint string_count, Buffer nearest) {
  queue.launch("search", (query_count + BATCH - 1) / BATCH, 1, queries, query_count, strings,
               string_count, nearest);
}

#else

kernel void search(global const ulong2* queries, uint query_count, global const ulong2* strings,
                   uint string_count, global uint* nearest) {
  const uint first = get_global_id(0) * BATCH;
  const uint end = min(first + BATCH, query_count);
  ulong2 mine[BATCH];
  uint best[BATCH];
  for (uint k = 0; k < BATCH; ++k) {
    mine[k] = queries[min(first + k, query_count - 1)];
    best[k] = UINT_MAX;
  }
  for (uint index = 0; index < string_count; ++index) {
    const ulong2 string = strings[index];
#pragma unroll
    for (uint k = 0; k < BATCH; ++k) {
      const uint distance = popcount(mine[k].x ^ string.x) + popcount(mine[k].y ^ string.y);
      best[k] = min(best[k], (distance << INDEX_BITS) + index);
    }
  }
  for (uint q = first; q < end; ++q) {
    nearest[q] = best[q - first] % (1 << INDEX_BITS);
  }
}

#endif
