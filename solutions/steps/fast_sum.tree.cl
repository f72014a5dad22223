// Follows the kernel of lab 07: one item for each value, launched again until one value is left.

#ifdef __cplusplus
void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  const uint groups = (n + 255) / 256;
  const Buffer partial = groups == 1 ? total : queue.scratch(groups);
  queue.launch("sum_groups", groups, 256, in, n, partial);
  if (groups > 1) {
    fast_sum(queue, partial, groups, total);
  }
}
#else
kernel void sum_groups(global const uint* in, uint n, global uint* partial) {
  local uint scratch[256];
  reduce_sum(in, n, partial, scratch);
}
#endif
