// With ties settled by index the choice commutes, so any two candidates may meet.
bool beats(float value, uint index, float rival_value, uint rival_index) {
  return value > rival_value || (value == rival_value && index < rival_index);
}

// Candidate i is values[i] with indices[i]. Group g writes its best candidate to best_values[g] and
// best_indices[g]: the largest value and, among equal values, the smallest index. All values are
// finite.
// There is one work-item for each of the n candidates, rounded up to whole work-groups. The group
// size is a power of two, and each scratch array has one cell for each work-item. The host launches
// again on the winners until one is left.
kernel void argmax(global const float* values, global const uint* indices, uint n,
                   global float* best_values, global uint* best_indices,
                   local float* scratch_values, local uint* scratch_indices) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch_values[item] = i < n ? values[i] : -INFINITY;
  scratch_indices[item] = i < n ? indices[i] : UINT_MAX;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      const float value = scratch_values[item + stride];
      const uint index = scratch_indices[item + stride];
      if (beats(value, index, scratch_values[item], scratch_indices[item])) {
        scratch_values[item] = value;
        scratch_indices[item] = index;
      }
    }
  }

  if (item == 0) {
    best_values[get_group_id(0)] = scratch_values[0];
    best_indices[get_group_id(0)] = scratch_indices[0];
  }
}
