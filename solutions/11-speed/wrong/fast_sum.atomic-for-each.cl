// Right, but all values queue for one cell of global memory.
#define GROUP_SIZE 128

#ifdef __cplusplus
void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  queue.launch("clear_total", 1, 1, total);
  queue.launch("add_values", (n + GROUP_SIZE - 1) / GROUP_SIZE, GROUP_SIZE, in, n, total);
}
#else
kernel void clear_total(global uint* total) { total[0] = 0; }

kernel void add_values(global const uint* in, uint n, global uint* total) {
  const uint i = get_global_id(0);
  if (i < n) {
    atomic_add(&total[0], in[i]);  // draws: over-budget
  }
}
#endif
