// A work-item takes its own value from the tile while the copy may still be under way.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  const size_t item = get_local_id(0);
  const size_t first = get_group_id(0) * get_local_size(0);
  const size_t length = min(get_local_size(0), n - first);

  event_t copied = async_work_group_copy(tile, in + first, length, 0);
  const uint own = item < length ? tile[item] : 0;  // draws: race
  wait_group_events(1, &copied);

  if (item < length) {
    uint rank = 0;
    for (size_t other = 0; other < length; ++other) {
      if (tile[other] < own) {
        ++rank;
      }
    }
    ranks[first + item] = rank;
  }
}
