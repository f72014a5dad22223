// In place with one barrier a round, and right: no cell that a round reads is written in it.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t width = 1; width < get_local_size(0); width *= 2) {
    if (item & width) {
      scratch[item] += scratch[(item & ~(width - 1)) - 1];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n) {
    out[i] = scratch[item];
  }
}
