// Candidate i is values[i] with indices[i]. Group g writes its best candidate to best_values[g] and
// best_indices[g]: the largest value and, among equal values, the smallest index. All values are
// finite.
// There is one work-item for each of the n candidates, rounded up to whole work-groups. The group
// size is a power of two, and each scratch array has one cell for each work-item. The host launches
// again on the winners until one is left.
kernel void argmax(global const float* values, global const uint* indices, uint n,
                   global float* best_values, global uint* best_indices,
                   local float* scratch_values, local uint* scratch_indices) {
  // TODO
}
