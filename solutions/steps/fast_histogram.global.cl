// Launches the kernel of lab 04: one item and one global atomic for each byte.

#ifdef __cplusplus
void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  queue.launch("clear", 1, 256, bins);
  queue.launch("histogram", (n + 255) / 256, 256, data, n, bins);
}
#else
kernel void clear(global uint* bins) { bins[get_global_id(0)] = 0; }
#endif
