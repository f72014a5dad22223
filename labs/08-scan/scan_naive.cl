// Inclusive scan within each group: out[i] is the sum of in from the group's first value up to and
// including i, for each i below n. Sums wrap.
// There is one work-item for each value, rounded up to whole work-groups. A group has a power of
// two of items, and scratch has two values for each.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  // TODO
}
