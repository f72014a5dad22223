// Inclusive scan within each segment: out[i] is the sum of in from the first value of i's segment
// up to and including i, for each i below n. Sums wrap around.
// A segment starts where heads is 1, and at each group's first value. Elsewhere heads is 0.
// There is one work-item for each value, rounded up to whole work-groups. The group size is a power
// of two, and sums and flags each have two cells for each work-item.
kernel void scan_segmented(global const uint* in, global const uchar* heads, global uint* out,
                           uint n, local uint* sums, local uint* flags) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  // These two describe a range that ends at i: its sum since its last head, and if it has one.
  uint sum = 0;
  uint has_head = 0;
  if (i < n) {
    sum = in[i];
    has_head = heads[i];
  }

  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    sums[item] = sum;
    flags[item] = has_head;
    barrier(CLK_LOCAL_MEM_FENCE);
    // Nothing from further left gets past a head.
    if (item >= distance && !has_head) {
      sum += sums[item - distance];
      has_head = flags[item - distance];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (i < n) {
    out[i] = sum;
  }
}
