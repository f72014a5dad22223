#pragma once

#include <bit>

#include "exercise/exercise.hpp"

namespace gpulab::labs {

/// A buffer of `uint4` is laid out as this many words for each 128-bit string.
constexpr uint words_per_string = 4;

/// The number of bits in which string `i` of `a` differs from string `j` of `b`.
inline uint hamming_distance(const std::vector<uint>& a, uint i, const std::vector<uint>& b,
                             uint j) {
  int distance = 0;
  for (uint word = 0; word < words_per_string; ++word) {
    distance += std::popcount(a[i * words_per_string + word] ^ b[j * words_per_string + word]);
  }
  return static_cast<uint>(distance);
}

/// Makes the first string of `b` equal to the first of `a`, and the second the opposite of the
/// second, since chance never gives the distances 0 and 128. Both need two strings or more.
inline void plant_extreme_distances(const std::vector<uint>& a, std::vector<uint>& b) {
  for (uint word = 0; word < words_per_string; ++word) {
    b[word] = a[word];
    b[words_per_string + word] = ~a[words_per_string + word];
  }
}

}  // namespace gpulab::labs
