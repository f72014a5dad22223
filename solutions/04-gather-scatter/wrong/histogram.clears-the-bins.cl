// Has the first group clear the bins, and expects the barrier to hold back the other groups.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  const size_t i = get_global_id(0);
  if (get_group_id(0) == 0) {
    for (size_t bin = i; bin < 256; bin += get_local_size(0)) {
      bins[bin] = 0;
    }
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (i < n) {
    atomic_inc(&bins[data[i]]);  // draws: race
  }
}
