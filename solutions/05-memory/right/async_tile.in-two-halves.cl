// Two copies share one event, and each work-item fetches its own value while they run.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  int gid = get_global_id(0), base = gid - get_local_id(0);
  int count = min((int)get_local_size(0), (int)n - base);
  int front = (count + 1) / 2;
  prefetch(in + base, count);
  event_t done = async_work_group_copy(tile, in + base, front, 0);
  if (count > front) {
    done = async_work_group_strided_copy(tile + front, in + base + front, count - front, 1, done);
  }
  uint mine = gid < n ? in[gid] : 0;
  wait_group_events(1, &done);
  if (gid >= n) return;
  uint rank = count;
  for (int j = 0; j < count; j++) rank -= tile[j] >= mine;
  ranks[gid] = rank;
}
