kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  uint id = get_global_id(0);
  if (id < n) atomic_add(bins + data[id], 1);
}
