// First the largest value by a tree, then the smallest index that has it, by an atomic.
kernel void argmax(global const float* values, global const uint* indices, uint n,
                   global float* best_values, global uint* best_indices,
                   local float* scratch_values, local uint* scratch_indices) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  const float own = i < n ? values[i] : -FLT_MAX;
  scratch_values[item] = own;
  scratch_indices[item] = UINT_MAX;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (item < stride) {
      scratch_values[item] = fmax(scratch_values[item], scratch_values[item + stride]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n && own == scratch_values[0]) {
    atomic_min(scratch_indices, indices[i]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    best_values[get_group_id(0)] = scratch_values[0];
    best_indices[get_group_id(0)] = scratch_indices[0];
  }
}
