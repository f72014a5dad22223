// Returns for i > n, which lets work-item n through.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  const size_t i = get_global_id(0);
  if (i > n) {
    return;
  }
  atomic_inc(&bins[data[i]]);  // draws: out-of-bounds
}
