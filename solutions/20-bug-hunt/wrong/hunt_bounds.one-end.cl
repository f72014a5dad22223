// Repairs the first read that the check names, and not the other.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const int left = heights[max(i - 1, 0)];
  const int here = heights[i];
  const int right = heights[i + 1];  // draws: out-of-bounds
  const bool has_two_neighbours = i > 0 && i + 1 < n;
  is_peak[i] = has_two_neighbours && here > left && here > right;
}
