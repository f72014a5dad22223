// A launch of one work-item keeps a running total through the whole array.
#ifdef __cplusplus

void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  queue.launch("scan_all", 1, 1, in, out, n);
}

#else

kernel void scan_all(global const uint* in, global uint* out, uint n) {
  uint sum = 0;
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    out[i] = sum;
    sum += in[i];
  }
}

#endif
