kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  uint me = get_global_id(0);
  if (me >= n) return;
  atomic_add(bins + data[me], 1);
}
