// A fence orders the accesses of one work-item, and makes nobody wait.
kernel void hunt_race(global const uint* scores, global uint* ranks, uint n, local uint* tile) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  const uint tile_size = get_local_size(0);
  const uint own = scores[min(i, n - 1)];

  uint higher = 0;
  for (uint start = 0; start < n; start += tile_size) {
    const uint length = min(tile_size, n - start);
    if (item < length) {
      tile[item] = scores[start + item];  // draws: race
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint other = 0; other < length; ++other) {
      higher += tile[other] > own;
    }
    mem_fence(CLK_LOCAL_MEM_FENCE);
  }

  if (i < n) {
    ranks[i] = higher + 1;
  }
}
