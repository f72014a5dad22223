// Sets the flags of kept values only, and trusts the others to be 0.
kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags) {
  const size_t i = get_global_id(0);
  if (i < n && in[i] > threshold) {
    flags[i] = 1;  // draws: unwritten-output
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
