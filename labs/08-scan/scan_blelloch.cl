// Exclusive scan within each block: out[i] is the sum of in from the block's first value up to but
// not including i, for each i below n. Sums wrap around.
// The group size is a power of two. A group owns a block of two values for each work-item. The last
// block may reach beyond n. scratch has four cells for each work-item.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  // TODO
}
