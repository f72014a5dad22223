// One pass of a stable sort of (key, value) pairs. The host repeats it from the lowest bit, bit 0,
// upwards. Both kernels have one work-item for each pair, rounded up to whole work-groups.

// flags[i] is 1 if that bit of keys[i] is 0, and 0 if it is 1, for each i below n.
kernel void mark_zeros(global const uint* keys, uint n, uint bit, global uint* flags) {
  const size_t i = get_global_id(0);
  if (i < n) {
    flags[i] = ((keys[i] >> bit) & 1) == 0;
  }
}

// zeros_before has n + 1 cells: the exclusive scan of flags, and then their total.
// out_keys and out_values receive the pairs whose bit is 0 and then those whose bit is 1, each kind
// in its original order.
kernel void split_pairs(global const uint* keys, global const uint* values,
                        global const uint* zeros_before, uint n, uint bit, global uint* out_keys,
                        global uint* out_values) {
  const uint i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const uint key = keys[i];
  const uint all_zeros = zeros_before[n];
  // Each of the i earlier keys has a 0 or a 1, so one scan counts both kinds.
  const uint ones_before = i - zeros_before[i];
  const uint place = (key >> bit) & 1 ? all_zeros + ones_before : zeros_before[i];
  out_keys[place] = key;
  out_values[place] = values[i];
}
