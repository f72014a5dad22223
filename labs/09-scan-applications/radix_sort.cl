// One pass of a stable sort of (key, value) pairs. The host repeats it from the lowest bit, bit 0,
// upwards. Both kernels have one work-item for each pair, rounded up to whole work-groups.

// flags[i] is 1 if that bit of keys[i] is 0, and 0 if it is 1, for each i below n.
kernel void mark_zeros(global const uint* keys, uint n, uint bit, global uint* flags) {
  // TODO
}

// zeros_before has n + 1 cells: the exclusive scan of flags, and then their total.
// out_keys and out_values receive the pairs whose bit is 0 and then those whose bit is 1, each kind
// in its original order.
kernel void split_pairs(global const uint* keys, global const uint* values,
                        global const uint* zeros_before, uint n, uint bit, global uint* out_keys,
                        global uint* out_values) {
  // TODO
}
