// Group g writes the largest of its values to partial[g]. All values are finite.
// There is one work-item for each of the n values, rounded up to whole work-groups. The group size
// is a power of two, and scratch has one cell for each work-item. The host launches again on the
// partial results until one is left.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  // The identity of max must lose to every value, negative ones too.
  scratch[item] = i < n ? in[i] : -INFINITY;

  // The busy work-items stay side by side, so whole warps fall idle and no banks collide.
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] = fmax(scratch[item], scratch[item + stride]);
    }
  }

  // Work-item 0 made the last step itself, so it needs no barrier to see it.
  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
