// Sets is_peak[i] to 1 if heights[i] is greater than both of its neighbours, and otherwise to 0.
// The first and the last of the n heights are never peaks.
// There is one work-item for each height, rounded up to whole work-groups.
kernel void hunt_bounds(global const int* heights, global uint* is_peak, uint n) {
  const int i = get_global_id(0);
  if (i >= n) {
    return;
  }
  // The test comes before the reads. A read outside the array is a fault even if nothing uses it.
  const bool has_two_neighbours = i > 0 && i + 1 < n;
  if (has_two_neighbours) {
    const int here = heights[i];
    is_peak[i] = here > heights[i - 1] && here > heights[i + 1];
  } else {
    is_peak[i] = 0;
  }
}
