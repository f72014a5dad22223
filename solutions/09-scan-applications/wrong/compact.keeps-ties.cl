// Keeps the values that equal the threshold too.
kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags) {
  const size_t i = get_global_id(0);
  if (i < n) {
    flags[i] = in[i] >= threshold;  // draws: wrong-output
  }
}

kernel void move_kept(global const int* in, global const uint* flags, global const uint* places,
                      uint n, global int* out, global uint* count) {
  const size_t i = get_global_id(0);
  if (i >= n) {
    return;
  }
  if (flags[i]) {
    out[places[i]] = in[i];
  }
  if (i == n - 1) {
    count[0] = places[i] + flags[i];
  }
}
