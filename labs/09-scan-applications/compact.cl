// Keeps the values that are greater than threshold, with no gaps and in their original order.
// Both kernels have one work-item for each value, rounded up to whole work-groups.

// flags[i] is 1 if in[i] is to be kept and 0 if not, for each i below n.
kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags) {
  // TODO
}

// places has n cells and is the exclusive scan of flags. out begins with the kept values, and
// count[0] is their number. The rest of out may hold anything.
kernel void move_kept(global const int* in, global const uint* flags, global const uint* places,
                      uint n, global int* out, global uint* count) {
  // TODO
}
