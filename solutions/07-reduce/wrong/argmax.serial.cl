// One work-item compares all the candidates of its group.
kernel void argmax(global const float* values, global const uint* indices, uint n,
                   global float* best_values, global uint* best_indices,
                   local float* scratch_values, local uint* scratch_indices) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  float best_value = -INFINITY;
  uint best_index = UINT_MAX;
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    if (values[i] > best_value || (values[i] == best_value && indices[i] < best_index)) {
      best_value = values[i];
      best_index = indices[i];
    }
  }
  best_values[get_group_id(0)] = best_value;
  best_indices[get_group_id(0)] = best_index;
}
