// The group fetches its block, and then one work-item ranks all the values.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint count = min((uint)get_local_size(0), n - first);
  event_t copied = async_work_group_copy(tile, in + first, count, 0);
  wait_group_events(1, &copied);

  if (get_local_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < count; ++i) {  // draws: over-budget
    uint rank = 0;
    for (uint other = 0; other < count; ++other) {
      rank += tile[other] < tile[i];
    }
    ranks[first + i] = rank;
  }
}
