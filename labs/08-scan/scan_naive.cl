// Inclusive scan within each group: out[i] is the sum of in from the group's first value up to and
// including i, for each i below n. Sums wrap around.
// There is one work-item for each value, rounded up to whole work-groups. The group size is a power
// of two, and scratch has two cells for each work-item.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  // TODO
}
