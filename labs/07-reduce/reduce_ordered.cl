// A step (x, y) turns a number v into x * v + y, which wraps around. Group g writes to partial[g]
// the one step that does the same as all of its steps, taken in order.
// There is one work-item for each of the n steps, rounded up to whole work-groups. The group size
// is a power of two, and scratch has two cells for each work-item. The host launches again on the
// partial results until one is left.
kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  // TODO
}
