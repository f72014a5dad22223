// A launch of one work-item sorts all the keys, a byte in each of four passes.
#ifdef __cplusplus

void fast_sort(Queue& queue, Buffer in, Buffer out, uint n) {
  const Buffer spare = queue.scratch(n);
  queue.launch("sort_all", 1, 1, in, spare, out, n);
}

#else

kernel void sort_all(global const uint* in, global uint* spare, global uint* out, uint n) {
  global const uint* from = in;
  for (uint shift = 0; shift < 32; shift += 8) {  // draws: over-budget
    global uint* to = shift % 16 == 0 ? spare : out;
    uint places[256] = {0};
    for (uint i = 0; i < n; ++i) {
      places[(from[i] >> shift) & 0xFF] += 1;
    }
    uint start = 0;
    for (uint digit = 0; digit < 256; ++digit) {
      const uint count = places[digit];
      places[digit] = start;
      start += count;
    }
    for (uint i = 0; i < n; ++i) {
      const uint key = from[i];
      to[places[(key >> shift) & 0xFF]++] = key;
    }
    from = to;
  }
}

#endif
