// The two ends leave before they have written their 0.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i == 0 || i + 1 >= n) {
    return;
  }
  const int left = heights[i - 1];
  const int here = heights[i];
  const int right = heights[i + 1];
  is_peak[i] = here > left && here > right;  // draws: unwritten-output
}
