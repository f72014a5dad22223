// The barrier orders local memory, but the samples are in global memory.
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
  barrier(CLK_LOCAL_MEM_FENCE);
  if (inside) {
    samples[i] = smoothed;  // draws: race
  }
}
