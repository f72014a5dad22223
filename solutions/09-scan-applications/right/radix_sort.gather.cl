// Each work-item finds by bisection the pair that belongs in its own cell.
__kernel void mark_zeros(__global const uint* keys, uint n, uint bit, __global uint* flags) {
  int id = get_global_id(0);
  if (id < n) flags[id] = (keys[id] & (1u << bit)) ? 0 : 1;
}

__kernel void split_pairs(__global const uint* keys, __global const uint* values,
                          __global const uint* zeros, uint n, uint bit, __global uint* out_keys,
                          __global uint* out_values) {
  uint id = get_global_id(0);
  if (id >= n) return;
  bool wants_zero = id < zeros[n];
  uint rank = wants_zero ? id : id - zeros[n];
  uint low = 0, high = n - 1;
  while (low < high) {
    uint middle = (low + high) / 2;
    uint seen = wants_zero ? zeros[middle + 1] : middle + 1 - zeros[middle + 1];
    if (seen > rank)
      high = middle;
    else
      low = middle + 1;
  }
  out_keys[id] = keys[low];
  out_values[id] = values[low];
}
