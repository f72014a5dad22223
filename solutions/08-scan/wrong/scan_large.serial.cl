// On each level, work-item 0 goes through all the runs.
kernel void sum_runs(global const uint* in, uint n, uint run_length, global uint* sums) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint run = 0; run * run_length < n; ++run) {  // draws: over-budget
    uint sum = 0;
    for (uint i = run * run_length; i < min((run + 1) * run_length, n); ++i) {
      sum += in[i];
    }
    sums[run] = sum;
  }
}

kernel void scan_runs(global const uint* in, uint n, uint run_length, global const uint* starts,
                      global uint* out) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint run = 0; run * run_length < n; ++run) {
    uint sum = starts[run];
    for (uint i = run * run_length; i < min((run + 1) * run_length, n); ++i) {
      out[i] = sum;
      sum += in[i];
    }
  }
}
