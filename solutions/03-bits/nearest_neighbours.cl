#define LARGEST_K 8

uint hamming_distance(uint4 a, uint4 b) {
  const uint4 counts = popcount(a ^ b);
  return counts.x + counts.y + counts.z + counts.w;
}

// For each query q, sets nearest[q * k] to nearest[q * k + k - 1] to the indices of the k strings
// that differ from it in the fewest bits: the nearest comes first, and in a tie the lower index
// comes first. k is from 1 to 8, and at most string_count.
// There is one work-item for each query, rounded up to whole work-groups.
kernel void nearest_neighbours(global const uint4* queries, uint query_count,
                               global const uint4* strings, uint string_count, uint k,
                               global uint* nearest) {
  const size_t q = get_global_id(0);
  if (q >= query_count) {
    return;
  }
  const uint4 query = queries[q];

  // The best so far, nearest first. Any real string beats an empty place.
  uint best_distances[LARGEST_K];
  uint best_indices[LARGEST_K];
  for (uint rank = 0; rank < k; ++rank) {
    best_distances[rank] = UINT_MAX;
    best_indices[rank] = UINT_MAX;
  }

  for (uint index = 0; index < string_count; ++index) {
    const uint apart = hamming_distance(query, strings[index]);
    // Indices ascend, so a newcomer that passes only farther entries loses every tie.
    if (apart < best_distances[k - 1]) {
      uint rank = k - 1;
      for (; rank > 0 && apart < best_distances[rank - 1]; --rank) {
        best_distances[rank] = best_distances[rank - 1];
        best_indices[rank] = best_indices[rank - 1];
      }
      best_distances[rank] = apart;
      best_indices[rank] = index;
    }
  }

  for (uint rank = 0; rank < k; ++rank) {
    nearest[q * k + rank] = best_indices[rank];
  }
}
