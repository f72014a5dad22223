// Avoids the barrier by letting one work-item walk along its group's signal.
kernel void running_filter(global float* samples, uint n) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  float left = samples[first];
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    const float itself = samples[i];
    const float right = samples[min(i + 1, end - 1)];
    samples[i] = (left + 2.0f * itself + right) / 4.0f;
    left = itself;
  }
}
