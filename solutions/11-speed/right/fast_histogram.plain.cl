// The local histogram of lab 04 behind a grid-stride loop, in one shape for every device.
#define BINS 256

#ifdef __cplusplus

void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  queue.launch("clear", 1, BINS, bins);
  queue.launch("count", 2 * queue.compute_units, BINS, data, n, bins);
}

#else

kernel void clear(global uint* bins) { bins[get_global_id(0)] = 0; }

kernel void count(global const uchar* data, uint n, global uint* bins) {
  local uint counts[BINS];
  const uint item = get_local_id(0);
  counts[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&counts[data[i]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[item], counts[item]);
}

#endif
