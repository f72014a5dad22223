// Group g writes the sum of its values to partial[g]. Sums wrap around.
// There is one work-item for each of the n values, rounded up to whole work-groups. The group size
// is a power of two, and scratch has one cell for each work-item. The host launches again on the
// partial results until one is left.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  // TODO
}
