// Work-items beyond n leave before the barrier.
kernel void running_filter(global float* samples, uint n) {
  const uint i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const bool is_first = get_local_id(0) == 0;
  const bool is_last = get_local_id(0) == get_local_size(0) - 1 || i == n - 1;

  const float left = samples[is_first ? i : i - 1];
  const float right = samples[is_last ? i : i + 1];
  const float smoothed = 0.25f * left + 0.5f * samples[i] + 0.25f * right;
  barrier(CLK_GLOBAL_MEM_FENCE);  // draws: divergent-barrier
  samples[i] = smoothed;
}
