// Exclusive scan of an array of any length, by launching these two kernels on each level of a tree.
// in is cut into runs of run_length values; the last run may be shorter. There is one work-item for
// each run, rounded up to whole work-groups. Sums wrap around.

// Going up: sums[r] is the sum of run r.
kernel void sum_runs(global const uint* in, uint n, uint run_length, global uint* sums) {
  // TODO
}

// Going down: starts[r] is the sum of all runs before run r. For each i below n, out[i] is the sum
// of in from the array's first value up to but not including i.
kernel void scan_runs(global const uint* in, uint n, uint run_length, global const uint* starts,
                      global uint* out) {
  // TODO
}
