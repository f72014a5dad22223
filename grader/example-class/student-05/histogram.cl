kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  uint i = get_global_id(0);
  while (i < n) {
    atomic_inc(&bins[data[i]]);
  }
}
