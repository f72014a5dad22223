// In each pass, work-item 0 marks all the keys and moves all the pairs.
kernel void mark_zeros(global const uint* keys, uint n, uint bit, global uint* flags) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    flags[i] = ((keys[i] >> bit) & 1) == 0;
  }
}

kernel void split_pairs(global const uint* keys, global const uint* values,
                        global const uint* zeros_before, uint n, uint bit, global uint* out_keys,
                        global uint* out_values) {
  if (get_global_id(0) != 0) {
    return;
  }
  uint next_zero = 0;
  uint next_one = zeros_before[n];
  for (uint i = 0; i < n; ++i) {
    const uint key = keys[i];
    const uint place = (key >> bit) & 1 ? next_one++ : next_zero++;
    out_keys[place] = key;
    out_values[place] = values[i];
  }
}
