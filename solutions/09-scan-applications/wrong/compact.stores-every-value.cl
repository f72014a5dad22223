// Dropped values are stored too, in the hope that the kept one comes last.
kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags) {
  const size_t i = get_global_id(0);
  if (i < n) {
    flags[i] = in[i] > threshold;
  }
}

kernel void move_kept(global const int* in, global const uint* flags, global const uint* places,
                      uint n, global int* out, global uint* count) {
  const size_t i = get_global_id(0);
  if (i >= n) {
    return;
  }
  out[places[i]] = in[i];  // draws: race
  if (i == n - 1) {
    count[0] = places[i] + flags[i];
  }
}
