// One work-item ranks the scores of its group.
kernel void hunt_race(global const uint* scores, global uint* ranks, uint n, local uint* tile) {
  const uint first = get_global_id(0);
  const uint end = get_local_id(0) == 0 ? min(first + (uint)get_local_size(0), n) : 0;
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    uint higher = 0;
    for (uint other = 0; other < n; ++other) {
      higher += scores[other] > scores[i];
    }
    ranks[i] = higher + 1;
  }
}
