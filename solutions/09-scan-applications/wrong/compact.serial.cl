// In both kernels, one work-item sees to all the values of its group.
kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    flags[i] = in[i] > threshold;
  }
}

kernel void move_kept(global const int* in, global const uint* flags, global const uint* places,
                      uint n, global int* out, global uint* count) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {
    if (flags[i]) {
      out[places[i]] = in[i];
    }
  }
  if (end == n) {
    count[0] = places[n - 1] + flags[n - 1];
  }
}
