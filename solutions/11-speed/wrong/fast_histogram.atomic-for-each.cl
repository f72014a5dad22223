// Right, but each byte is counted in global memory.
#define BINS 256

#ifdef __cplusplus
void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  queue.launch("clear_bins", 1, BINS, bins);
  queue.launch("count_bytes", (n + BINS - 1) / BINS, BINS, data, n, bins);
}
#else
kernel void clear_bins(global uint* bins) { bins[get_global_id(0)] = 0; }

kernel void count_bytes(global const uchar* data, uint n, global uint* bins) {
  const uint i = get_global_id(0);
  if (i < n) {
    atomic_inc(&bins[data[i]]);  // draws: over-budget
  }
}
#endif
