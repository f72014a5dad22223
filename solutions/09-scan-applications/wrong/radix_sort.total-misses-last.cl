// Takes the last cell of an exclusive scan for the total, so a one lands on the last zero.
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
  const uint all_zeros = zeros_before[n - 1];
  const uint ones_before = i - zeros_before[i];
  const uint place = (key >> bit) & 1 ? all_zeros + ones_before : zeros_before[i];
  out_keys[place] = key;  // draws: race
  out_values[place] = values[i];
}
