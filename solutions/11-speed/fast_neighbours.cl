// nearest[q] is the index of the 128-bit string that differs from query q in the fewest bits. A tie
// goes to the lower index.
//
// Every string meets every query, so arithmetic sets the pace and memory does not. The strings are
// cut into slices, which gives a device enough groups even when the queries are few. One launch
// finds each query's best in each slice, and a second picks among the slices.

#define GROUP_SIZE 128
// An item keeps this many queries in registers, and uses each string that it loads for all of them.
#define QUERIES_PER_ITEM 4
#define GROUPS_PER_UNIT 64
#define GROUPS_PER_CORE 4
// A key holds a distance, at most 128, above an index within the slice. The smallest key is then
// the nearest string with the lowest index, and one min replaces a comparison and two choices.
#define INDEX_BITS 24
#define LONGEST_SLICE (1 << INDEX_BITS)
// Less than this is not worth a group of its own.
#define SHORTEST_SLICE 32

#ifdef __cplusplus

static uint pieces(uint n, uint size) { return (n - 1) / size + 1; }

void fast_neighbours(Queue& queue, Buffer queries, uint query_count, Buffer strings,
                     uint string_count, Buffer nearest) {
  const bool gpu = queue.is_gpu;
  const uint items = gpu ? min(pieces(query_count, QUERIES_PER_ITEM), GROUP_SIZE) : 1;
  const uint blocks = pieces(query_count, items * QUERIES_PER_ITEM);
  const uint wanted_groups = queue.compute_units * (gpu ? GROUPS_PER_UNIT : GROUPS_PER_CORE);
  const uint even_size = pieces(string_count, pieces(wanted_groups, blocks));
  const uint size = min(max(even_size, SHORTEST_SLICE), LONGEST_SLICE);
  const uint slices = pieces(string_count, size);
  const Buffer keys = queue.scratch(slices * query_count);
  queue.launch(gpu ? "search_on_gpu" : "search_on_cpu", blocks * slices, items, queries,
               query_count, strings, string_count, size, slices, keys);
  queue.launch("pick_slice", pieces(query_count, GROUP_SIZE), GROUP_SIZE, keys, query_count, size,
               slices, nearest);
}

#else

// A GPU counts 32 bits at a time, and four times more slowly than it does logic. So a full adder
// first turns three words into two, their bitwise sum and carry, and saves one count in four.
uint count_on_gpu(uint4 bits) {
  const uint ones = bits.x ^ bits.y ^ bits.z;
  const uint twos = (bits.x & bits.y) | (bits.z & (bits.x | bits.y));
  return popcount(ones) + 2 * popcount(twos) + popcount(bits.w);
}

// All items of a group read the same string at the same time. That is one broadcast from the cache,
// so a tile in local memory has nothing to add.
kernel void search_on_gpu(global const uint4* queries, uint query_count,
                          global const uint4* strings, uint string_count, uint size, uint slices,
                          global uint* keys) {
  const uint slice = get_group_id(0) % slices;
  const uint block = get_group_id(0) / slices;
  const uint first = (block * get_local_size(0) + get_local_id(0)) * QUERIES_PER_ITEM;
  const uint length = min(size, string_count - slice * size);

  uint4 mine[QUERIES_PER_ITEM];
  uint best[QUERIES_PER_ITEM];
  for (uint k = 0; k < QUERIES_PER_ITEM; ++k) {
    // Beyond the end the last query stands in, which keeps a test out of the main loop.
    mine[k] = queries[min(first + k, query_count - 1)];
    best[k] = UINT_MAX;
  }
  for (uint index = 0; index < length; ++index) {
    const uint4 string = strings[slice * size + index];
#pragma unroll
    for (uint k = 0; k < QUERIES_PER_ITEM; ++k) {
      best[k] = min(best[k], count_on_gpu(mine[k] ^ string) * LONGEST_SLICE + index);
    }
  }
  for (uint k = 0; k < QUERIES_PER_ITEM; ++k) {
    if (first + k < query_count) {
      keys[slice * query_count + first + k] = best[k];
    }
  }
}

// For a CPU: a group is one item, and a core counts 64 bits at a time. A new best is rare, so
// only the winner is made into a key.
kernel void search_on_cpu(global const ulong2* queries, uint query_count,
                          global const ulong* strings, uint string_count, uint size, uint slices,
                          global uint* keys) {
  const uint slice = get_global_id(0) % slices;
  const uint first = get_global_id(0) / slices * QUERIES_PER_ITEM;
  const uint end = min(first + QUERIES_PER_ITEM, query_count);
  const uint length = min(size, string_count - slice * size);
  global const ulong* const halves = strings + 2 * (size_t)slice * size;

  for (uint q = first; q < end; ++q) {
    const ulong2 query = queries[q];
    ulong least = ULONG_MAX;
    uint best = 0;
    for (size_t index = 0; index < length; ++index) {
      const ulong distance =
          popcount(query.x ^ halves[2 * index]) + popcount(query.y ^ halves[2 * index + 1]);
      if (distance < least) {
        least = distance;
        best = index;
      }
    }
    keys[slice * query_count + q] = least * LONGEST_SLICE + best;
  }
}

kernel void pick_slice(global const uint* keys, uint query_count, uint size, uint slices,
                       global uint* nearest) {
  const uint q = get_global_id(0);
  if (q >= query_count) {
    return;
  }
  // The same trick again, with 32 bits for the index among all strings.
  ulong best = ULONG_MAX;
  for (uint slice = 0; slice < slices; ++slice) {
    const uint key = keys[slice * query_count + q];
    best = min(best, upsample(key / LONGEST_SLICE, slice * size + key % LONGEST_SLICE));
  }
  nearest[q] = (uint)best;
}

#endif
