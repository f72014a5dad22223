// Replaces each of the n samples by (left + 2 * itself + right) / 4, using the values from before
// the launch.
// Each work-group's samples are a separate signal; the last signal may be shorter.
// At either end of a signal, the sample itself is used in place of the missing neighbour.
kernel void running_filter(global float* samples, uint n) {
  const uint i = get_global_id(0);
  const bool inside = i < n;
  const bool is_first = get_local_id(0) == 0;
  const bool is_last = get_local_id(0) == get_local_size(0) - 1 || i == n - 1;

  float smoothed;
  if (inside) {
    const float left = samples[is_first ? i : i - 1];
    const float right = samples[is_last ? i : i + 1];
    smoothed = 0.25f * left + 0.5f * samples[i] + 0.25f * right;
  }
  // No sample may change until both of its neighbours have read it.
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (inside) {
    samples[i] = smoothed;
  }
}
