// Takes the last run to be as long as the others.
kernel void sum_runs(global const uint* in, uint n, uint run_length, global uint* sums) {
  const uint run = get_global_id(0);
  const uint first = run * run_length;
  if (first >= n) {
    return;
  }
  const uint end = first + run_length;
  uint sum = 0;
  for (uint i = first; i < end; ++i) {
    sum += in[i];  // draws: out-of-bounds
  }
  sums[run] = sum;
}

kernel void scan_runs(global const uint* in, uint n, uint run_length, global const uint* starts,
                      global uint* out) {
  const uint run = get_global_id(0);
  const uint first = run * run_length;
  if (first >= n) {
    return;
  }
  const uint end = min(first + run_length, n);
  uint before = starts[run];
  for (uint i = first; i < end; ++i) {
    out[i] = before;
    before += in[i];
  }
}
