// Makes only the write atomic. The count can change between the read and the exchange.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  const size_t i = get_global_id(0);
  if (i < n) {
    atomic_xchg(&bins[data[i]], bins[data[i]] + 1);  // draws: race
  }
}
