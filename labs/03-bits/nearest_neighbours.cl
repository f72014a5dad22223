// For each query q, sets nearest[q * k] to nearest[q * k + k - 1] to the indices of the k strings
// that differ from it in the fewest bits: the nearest comes first, and in a tie the lower index
// comes first. k is from 1 to 8, and at most string_count.
// There is one work-item for each query, rounded up to whole work-groups.
kernel void nearest_neighbours(global const uint4* queries, uint query_count,
                               global const uint4* strings, uint string_count, uint k,
                               global uint* nearest) {
  // TODO
}
