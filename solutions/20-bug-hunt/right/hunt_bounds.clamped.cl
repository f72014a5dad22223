// An end is compared with itself, and is not greater.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const int left = heights[max(i - 1, 0)];
  const int here = heights[i];
  const int right = heights[min(i + 1, (int)n - 1)];
  is_peak[i] = here > left && here > right;
}
