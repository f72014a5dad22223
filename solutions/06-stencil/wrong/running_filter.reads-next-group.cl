// The array is taken for one signal, and the barrier is trusted to hold back other groups.
kernel void running_filter(global float* samples, uint n) {
  const uint i = get_global_id(0);
  const bool inside = i < n;
  const bool is_first = i == 0;
  const bool is_last = i == n - 1;

  float smoothed;
  if (inside) {
    const float left = samples[is_first ? i : i - 1];  // draws: race
    const float right = samples[is_last ? i : i + 1];
    smoothed = 0.25f * left + 0.5f * samples[i] + 0.25f * right;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (inside) {
    samples[i] = smoothed;
  }
}
