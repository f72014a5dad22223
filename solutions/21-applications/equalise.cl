#define LEVELS 256
#define WHITE 255

// Adds 1 to counts[level] for each pixel of in. The 256 counts start at 0.
// The launch covers the picture with groups of 16 by 16, dimension 0 along a row.
kernel void count_levels(global const uchar* in, uint width, uint height, global uint* counts) {
  // The group counts in local memory first. It has as many work-items as there are levels, so each
  // looks after one count.
  local uint group_counts[LEVELS];
  const uint own_level = get_local_id(1) * get_local_size(0) + get_local_id(0);
  group_counts[own_level] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x < width && y < height) {
    atomic_inc(&group_counts[in[y * width + x]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  atomic_add(&counts[own_level], group_counts[own_level]);
}

// Sets table[level] to 255 * at_most / pixels, rounded down, where at_most is the sum of counts[0]
// to counts[level]. The launch is one group of 256 work-items.
kernel void make_table(global const uint* counts, uint pixels, global uchar* table) {
  local uint sums[LEVELS];
  const uint level = get_local_id(0);

  // An inclusive scan. Each round doubles the number of counts that at_most covers.
  uint at_most = counts[level];
  for (uint distance = 1; distance < LEVELS; distance *= 2) {
    sums[level] = at_most;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (level >= distance) {
      at_most += sums[level - distance];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // The product comes first, since the division rounds down.
  table[level] = WHITE * at_most / pixels;
}

// Sets each pixel of out to the table's entry for the same pixel of in.
// The launch covers the picture with groups of 16 by 16, dimension 0 along a row.
kernel void apply_table(global const uchar* in, global const uchar* table, uint width, uint height,
                        global uchar* out) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x < width && y < height) {
    const uint pixel = y * width + x;
    out[pixel] = table[in[pixel]];
  }
}
