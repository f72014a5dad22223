// The stub with other names, which is no repair.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const int before = heights[i - 1];  // draws: out-of-bounds
  const int here = heights[i];
  const int after = heights[i + 1];
  const bool has_two_neighbours = i > 0 && i + 1 < n;
  is_peak[i] = has_two_neighbours && here > before && here > after;
}
