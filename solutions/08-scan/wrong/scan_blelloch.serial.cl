// Work-item 0 of the launch scans all the blocks, one after another.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  if (get_global_id(0) != 0) {
    return;
  }
  const uint block_size = 2 * get_local_size(0);
  uint sum = 0;
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    if (i % block_size == 0) {
      sum = 0;
    }
    out[i] = sum;
    sum += in[i];
  }
}
