// A group's block is the values that have the global ids of its work-items; the last block may be
// shorter.
// Sets ranks[i] to the number of values in the same block that are smaller than in[i].
// There is one work-item for each of the n values, rounded up to whole work-groups, and tile has
// one cell for each work-item. Fill it with an async copy: barrier is not allowed.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  const size_t item = get_local_id(0);
  const size_t first = get_group_id(0) * get_local_size(0);
  const size_t length = min(get_local_size(0), n - first);

  // One copy for the group: every work-item makes both calls, with the same arguments.
  event_t copied = async_work_group_copy(tile, in + first, length, 0);
  wait_group_events(1, &copied);

  if (item < length) {
    const uint own = tile[item];
    uint rank = 0;
    for (size_t other = 0; other < length; ++other) {
      if (tile[other] < own) {
        ++rank;
      }
    }
    ranks[first + item] = rank;
  }
}
