// Group g writes to counts[g] how many of its values are odd.
// There is one work-item for each of the n values, rounded up to whole work-groups. The group size
// is a power of two, and scratch has one cell for each work-item.
kernel void warm_up_tree(global const uint* in, uint n, global uint* counts, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] % 2 : 0;
  for (size_t stride = 1; stride < get_local_size(0); stride *= 2) {
    // It waits for the round before, or in the first round for the load.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item % (2 * stride) == 0) {
      scratch[item] += scratch[item + stride];
    }
  }
  if (item == 0) {
    counts[get_group_id(0)] = scratch[0];
  }
}
