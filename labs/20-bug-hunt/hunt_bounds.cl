// Sets is_peak[i] to 1 if heights[i] is greater than both of its neighbours, and otherwise to 0.
// The first and the last of the n heights are never peaks.
// There is one work-item for each height, rounded up to whole work-groups.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const int left = heights[i - 1];
  const int here = heights[i];
  const int right = heights[i + 1];
  const bool has_two_neighbours = i > 0 && i + 1 < n;
  is_peak[i] = has_two_neighbours && here > left && here > right;
}
