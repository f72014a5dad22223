// A prefetch is only a hint: every work-item still reads the whole block from global memory.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  const size_t item = get_local_id(0);
  const size_t first = get_group_id(0) * get_local_size(0);
  const size_t length = min(get_local_size(0), n - first);

  prefetch(in + first, length);

  if (item < length) {
    const uint own = in[first + item];
    uint rank = 0;
    for (size_t other = 0; other < length; ++other) {
      if (in[first + other] < own) {  // draws: over-budget
        ++rank;
      }
    }
    ranks[first + item] = rank;
  }
}
