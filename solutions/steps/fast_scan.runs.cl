// Launches the kernels of scan_large from lab 08, where each item walks through a run of its own.

#define RUN 32

#ifdef __cplusplus
void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint runs = (n + RUN - 1) / RUN;
  const uint groups = (runs + 255) / 256;
  const Buffer starts = queue.scratch(runs);
  if (runs == 1) {
    queue.launch("start_at_zero", 1, 1, starts);
  } else {
    const Buffer sums = queue.scratch(runs);
    queue.launch("sum_runs", groups, 256, in, n, RUN, sums);
    fast_scan(queue, sums, starts, runs);
  }
  queue.launch("scan_runs", groups, 256, in, n, RUN, starts, out);
}
#else
kernel void start_at_zero(global uint* starts) { starts[0] = 0; }
#endif
