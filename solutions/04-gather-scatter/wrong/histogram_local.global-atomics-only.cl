// Counts straight into the global bins: right, but one global atomic for each byte.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&bins[data[i]]);  // draws: over-budget
  }
}
