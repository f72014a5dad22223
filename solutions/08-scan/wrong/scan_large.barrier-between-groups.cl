// Passes the sums of runs through out and waits at a barrier, which holds back no other group.
kernel void sum_runs(global const uint* in, uint n, uint run_length, global uint* sums) {
  const uint run = get_global_id(0);
  const uint first = run * run_length;
  if (first >= n) {
    return;
  }
  const uint end = min(first + run_length, n);
  uint sum = 0;
  for (uint i = first; i < end; ++i) {
    sum += in[i];
  }
  sums[run] = sum;
}

kernel void scan_runs(global const uint* in, uint n, uint run_length, global const uint* starts,
                      global uint* out) {
  const uint first = get_global_id(0) * run_length;
  const uint end = min(first + run_length, n);
  if (first < n) {
    uint sum = 0;
    for (uint i = first; i < end; ++i) {
      sum += in[i];
    }
    out[first] = sum;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);

  uint before = 0;
  for (uint other = 0; other < first && first < n; other += run_length) {
    before += out[other];  // draws: race
  }
  barrier(CLK_GLOBAL_MEM_FENCE);

  for (uint i = first; i < end; ++i) {
    out[i] = before;
    before += in[i];
  }
}
