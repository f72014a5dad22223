// Each work-item walks back to its head alone, which is slow when a segment is long.
kernel void scan_segmented(global const uint* in, global const uchar* heads, global uint* out,
                           uint n, local uint* sums, local uint* flags) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  if (i < n) {
    uint sum = in[i];
    for (size_t at = i; at > i - item && !heads[at]; --at) {  // draws: over-budget
      sum += in[at - 1];
    }
    out[i] = sum;
  }
}
