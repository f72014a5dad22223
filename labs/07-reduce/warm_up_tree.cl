// Group g writes to counts[g] how many of its values are odd.
// There is one work-item for each of the n values, rounded up to whole work-groups. The group size
// is a power of two, and scratch has one cell for each work-item.
kernel void warm_up_tree(global const uint* in, uint n, global uint* counts, local uint* scratch) {
  // TODO
}
