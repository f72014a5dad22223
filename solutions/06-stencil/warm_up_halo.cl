// Sets out[i] to the sum of the five values from in[i - 2] to in[i + 2], for each i below n.
// An index below 0 or above n - 1 is clamped. Sums wrap around.
// There is one work-item for each i, rounded up to whole work-groups of 2 to 256 work-items.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  enum { radius = 2, largest_group = 256 };
  local uint tile[largest_group + 2 * radius];
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int tile_start = i - item - radius;

  // The tile has more cells than the group has work-items, so some work-items load several.
  for (int cell = item; cell < size + 2 * radius; cell += size) {
    tile[cell] = in[clamp(tile_start + cell, 0, (int)n - 1)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < (int)n) {
    uint sum = 0;
    for (int cell = item; cell <= item + 2 * radius; ++cell) {
      sum += tile[cell];
    }
    out[i] = sum;
  }
}
