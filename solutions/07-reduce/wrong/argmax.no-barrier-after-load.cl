// The first round reads candidates that others may not have stored yet.
bool beats(float value, uint index, float rival_value, uint rival_index) {
  return value > rival_value || (value == rival_value && index < rival_index);
}

kernel void argmax(global const float* values, global const uint* indices, uint n,
                   global float* best_values, global uint* best_indices,
                   local float* scratch_values, local uint* scratch_indices) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch_values[item] = i < n ? values[i] : -INFINITY;
  scratch_indices[item] = i < n ? indices[i] : UINT_MAX;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (item < stride) {
      const float value = scratch_values[item + stride];  // draws: race
      const uint index = scratch_indices[item + stride];
      if (beats(value, index, scratch_values[item], scratch_indices[item])) {
        scratch_values[item] = value;
        scratch_indices[item] = index;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (item == 0) {
    best_values[get_group_id(0)] = scratch_values[0];
    best_indices[get_group_id(0)] = scratch_indices[0];
  }
}
