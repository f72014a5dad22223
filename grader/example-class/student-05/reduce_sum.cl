// Group g writes the sum of its values to partial[g]. Sums wrap.
// There is one work-item for each of the n values, rounded up to whole work-groups. A group has a
// power of two of items, and scratch has one value for each. The host launches again on the
// partial results until one is left.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  // TODO
}
