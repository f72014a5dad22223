// Right, but each key is compared with all the others: n * n steps, which a large n does not allow.
#define GROUP_SIZE 256

#ifdef __cplusplus
void fast_sort(Queue& queue, Buffer in, Buffer out, uint n) {
  queue.launch("count_smaller", (n + GROUP_SIZE - 1) / GROUP_SIZE, GROUP_SIZE, in, out, n);
}
#else
kernel void count_smaller(global const uint* in, global uint* out, uint n) {
  const uint i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const uint own = in[i];
  uint place = 0;
  for (uint j = 0; j < n; ++j) {  // draws: timeout
    const uint key = in[j];
    place += key < own || (key == own && j < i);  // draws: over-budget
  }
  out[place] = own;
}
#endif
