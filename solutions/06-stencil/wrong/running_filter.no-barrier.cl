// A stencil in place: a sample is overwritten while its neighbours still need it.
kernel void running_filter(global float* samples, uint n) {
  const uint i = get_global_id(0);
  if (i >= n) {
    return;
  }
  const uint left = get_local_id(0) == 0 ? i : i - 1;
  const uint right = get_local_id(0) == get_local_size(0) - 1 || i == n - 1 ? i : i + 1;
  samples[i] = (samples[left] + 2.0f * samples[i] + samples[right]) / 4.0f;  // draws: race
}
