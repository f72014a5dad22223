// Makes room for a sum from each group, where each work-item writes one.
#define GROUP_SIZE 32
#define RUN 64

#ifdef __cplusplus

void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint runs = (n + RUN - 1) / RUN;
  const uint groups = (runs + GROUP_SIZE - 1) / GROUP_SIZE;
  const Buffer starts = queue.scratch(runs);
  if (runs > 1) {
    const Buffer sums = queue.scratch(groups);
    queue.launch("sum_runs", groups, GROUP_SIZE, in, n, sums);
    fast_scan(queue, sums, starts, runs);
  }
  queue.launch("scan_runs", groups, GROUP_SIZE, in, n, starts, out);
}

#else

kernel void sum_runs(global const uint* in, uint n, global uint* sums) {
  const uint run = get_global_id(0);
  if (run * RUN < n) {
    uint sum = 0;
    for (uint i = run * RUN; i < min(n, (run + 1) * RUN); ++i) {
      sum += in[i];
    }
    sums[run] = sum;  // draws: out-of-bounds
  }
}

kernel void scan_runs(global const uint* in, uint n, global const uint* starts, global uint* out) {
  const uint run = get_global_id(0);
  if (run * RUN < n) {
    uint sum = run == 0 ? 0 : starts[run];
    for (uint i = run * RUN; i < min(n, (run + 1) * RUN); ++i) {
      out[i] = sum;
      sum += in[i];
    }
  }
}

#endif
