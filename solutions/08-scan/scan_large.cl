// Exclusive scan of an array of any length, by launching these two kernels on each level of a tree.
// in is cut into runs of run_length values; the last run may be shorter. There is one work-item for
// each run, rounded up to whole work-groups. Sums wrap around.

// Going up: sums[r] is the sum of run r.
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

// Going down: starts[r] is the sum of all runs before run r. For each i below n, out[i] is the sum
// of in from the array's first value up to but not including i.
kernel void scan_runs(global const uint* in, uint n, uint run_length, global const uint* starts,
                      global uint* out) {
  const uint run = get_global_id(0);
  const uint first = run * run_length;
  if (first >= n) {
    return;
  }
  const uint end = min(first + run_length, n);
  // All that this run needs to know of the others was settled by earlier launches.
  uint before = starts[run];
  for (uint i = first; i < end; ++i) {
    out[i] = before;
    before += in[i];
  }
}
