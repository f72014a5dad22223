// A group's block is the values that have the global ids of its work-items; the last block may be
// shorter.
// Sets ranks[i] to the number of values in the same block that are smaller than in[i].
// There is one work-item for each of the n values, rounded up to whole work-groups, and tile has
// one cell for each work-item. Fill it with an async copy: barrier is not allowed.
kernel void async_tile(global const uint* in, global uint* ranks, uint n, local uint* tile) {
  // TODO
}
