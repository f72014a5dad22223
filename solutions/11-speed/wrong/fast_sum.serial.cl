// A launch of one work-item runs the loop of the C version.
#ifdef __cplusplus

void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  queue.launch("sum_all", 1, 1, in, n, total);
}

#else

kernel void sum_all(global const uint* in, uint n, global uint* total) {
  uint sum = 0;
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    sum += in[i];
  }
  total[0] = sum;
}

#endif
