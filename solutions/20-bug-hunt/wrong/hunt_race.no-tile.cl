// Safe, but each work-item reads all scores from global memory.
kernel void hunt_race(global const uint* scores, global uint* ranks, uint n, local uint* tile) {
  const uint i = get_global_id(0);
  if (i < n) {
    const uint own = scores[i];
    uint higher = 0;
    for (uint other = 0; other < n; ++other) {
      higher += scores[other] > own;  // draws: over-budget
    }
    ranks[i] = higher + 1;
  }
}
