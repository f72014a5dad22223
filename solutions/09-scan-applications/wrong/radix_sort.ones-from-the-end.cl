// Fills in the ones from the far end. That reverses them, and undoes the passes before.
kernel void mark_zeros(global const uint* keys, uint n, uint bit, global uint* flags) {
  const size_t i = get_global_id(0);
  if (i < n) {
    flags[i] = ((keys[i] >> bit) & 1) == 0;
  }
}

kernel void split_pairs(global const uint* keys, global const uint* values,
                        global const uint* zeros_before, uint n, uint bit, global uint* out_keys,
                        global uint* out_values) {
  const uint i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const uint key = keys[i];
  const uint ones_before = i - zeros_before[i];
  const uint place = (key >> bit) & 1 ? n - 1 - ones_before : zeros_before[i];
  // Whether the keys or the values show it first depends on the data, so they share a line.
  out_keys[place] = key; out_values[place] = values[i];  // draws: wrong-output
}
