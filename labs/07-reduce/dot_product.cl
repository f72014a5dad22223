// Each group g writes partial[g], so that these add up to the sum of a[i] * b[i] for all i < n.
// The launch may have fewer work-items than n, or more. The group size is a power of two, and
// scratch has one cell for each work-item. If there are several groups, the host launches one more,
// on the partial results and a vector of ones. One long chain of additions is not accurate enough.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  // TODO
}
