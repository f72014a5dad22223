// Compares with a private list that was never given starting values.
#define LARGEST_K 8

uint hamming_distance(uint4 a, uint4 b) {
  const uint4 counts = popcount(a ^ b);
  return counts.x + counts.y + counts.z + counts.w;
}

kernel void nearest_neighbours(global const uint4* queries, uint query_count,
                               global const uint4* strings, uint string_count, uint k,
                               global uint* nearest) {
  const size_t q = get_global_id(0);
  if (q >= query_count) {
    return;
  }
  const uint4 query = queries[q];

  uint best_distances[LARGEST_K];
  uint best_indices[LARGEST_K];

  for (uint index = 0; index < string_count; ++index) {
    const uint apart = hamming_distance(query, strings[index]);
    if (apart < best_distances[k - 1]) {  // draws: uninitialised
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
