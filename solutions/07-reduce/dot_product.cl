// Each group g writes partial[g], so that these add up to the sum of a[i] * b[i] for all i < n.
// The launch may have fewer work-items than n, or more. The group size is a power of two, and
// scratch has one cell for each work-item. If there are several groups, the host launches one more,
// on the partial results and a vector of ones. One long chain of additions is not accurate enough.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  // A short chain for each work-item. Neighbours read neighbouring cells in every round.
  float share = 0.0f;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    share += a[i] * b[i];
  }

  // The tree adds sums of equally many products, so none grows far beyond its partner.
  const size_t item = get_local_id(0);
  scratch[item] = share;
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
