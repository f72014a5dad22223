// Exclusive scan within each block: out[i] is the sum of in from the block's first value up to but
// not including i, for each i below n. Sums wrap.
// A group has a power of two of items and owns a block of two values for each. The last block may
// reach beyond n. scratch has four values for each item.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  // TODO
}
