// Reads into a temporary and waits, but the next round does not wait for the writes.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
    const uint before = item >= distance ? scratch[item - distance] : 0;  // draws: race
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[item] += before;
  }
  if (i < n) {
    out[i] = scratch[item];
  }
}
