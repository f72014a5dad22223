// The next round overwrites cells that this round may still be reading.
kernel void scan_segmented(global const uint* in, global const uchar* heads, global uint* out,
                           uint n, local uint* sums, local uint* flags) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  uint sum = 0;
  uint has_head = 0;
  if (i < n) {
    sum = in[i];
    has_head = heads[i];
  }

  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    sums[item] = sum;  // draws: race
    flags[item] = has_head;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= distance && !has_head) {
      sum += sums[item - distance];
      has_head = flags[item - distance];
    }
  }

  if (i < n) {
    out[i] = sum;
  }
}
