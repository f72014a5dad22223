// Group g writes the largest of its values to partial[g]. All values are finite.
// There is one work-item for each of the n values, rounded up to whole work-groups. The group size
// is a power of two, and scratch has one cell for each work-item. The host launches again on the
// partial results until one is left.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  // TODO
}
