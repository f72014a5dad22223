// Right, but all values go through global memory once for each doubling of the distance.
#define GROUP_SIZE 256

#ifdef __cplusplus
void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint groups = (n + GROUP_SIZE - 1) / GROUP_SIZE;
  const Buffer sums[] = {queue.scratch(n), queue.scratch(n)};
  Buffer from = in;
  for (uint distance = 1, pass = 0; distance < n; distance *= 2, ++pass) {
    queue.launch("add_earlier", groups, GROUP_SIZE, from, sums[pass % 2], n, distance);
    from = sums[pass % 2];
  }
  queue.launch("shift_right", groups, GROUP_SIZE, from, out, n);
}
#else
kernel void add_earlier(global const uint* from, global uint* to, uint n, uint distance) {
  const uint i = get_global_id(0);
  if (i < n) {
    to[i] = from[i] + (i >= distance ? from[i - distance] : 0);  // draws: over-budget
  }
}

kernel void shift_right(global const uint* from, global uint* to, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    to[i] = i > 0 ? from[i - 1] : 0;
  }
}
#endif
