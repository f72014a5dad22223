// A sequential scan by the first work-item: the least work, and the longest span.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  if (get_local_id(0) == 0) {
    const size_t block = 2 * get_local_size(0);
    const size_t start = get_group_id(0) * block;
    uint sum = 0;
    for (size_t i = start; i < start + block && i < n; ++i) {  // draws: over-budget
      out[i] = sum;
      sum += in[i];
    }
  }
}
