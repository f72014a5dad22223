// A launch of one work-item counts all the bytes in a private table.
#ifdef __cplusplus

void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  queue.launch("count_all", 1, 1, data, n, bins);
}

#else

kernel void count_all(global const uchar* data, uint n, global uint* bins) {
  uint tally[256] = {0};
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    tally[data[i]] += 1;
  }
  for (uint bin = 0; bin < 256; ++bin) {
    bins[bin] = tally[bin];
  }
}

#endif
