// Scans in place with one barrier a round, so a cell is overwritten while another item reads it.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    if (item >= distance) {
      scratch[item] += scratch[item - distance];  // draws: race
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n) {
    out[i] = scratch[item];
  }
}
