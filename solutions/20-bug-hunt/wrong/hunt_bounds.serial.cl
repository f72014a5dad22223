// One work-item does it all.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  for (uint i = 0; i < n && get_global_id(0) == 0; ++i) {  // draws: over-budget
    is_peak[i] = i > 0 && i + 1 < n && heights[i] > heights[i - 1] && heights[i] > heights[i + 1];
  }
}
