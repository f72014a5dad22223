#pragma once

#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs {

/// Runs of cells that lie end to end in one array.
struct RaggedRuns {
  std::vector<uint> lengths;
  /// One more than there are runs: the last is the array's length.
  std::vector<uint> starts{0};
};

/// Most runs are short and some are empty, always the last of an odd count. The middle one has
/// `longest` cells, up to more than any group has work-items, so the array is never empty.
inline RaggedRuns ragged_runs(Random& random, uint count, uint longest) {
  RaggedRuns runs;
  for (uint run = 0; run < count; ++run) {
    const uint usual = run + 1 == count && count % 2 == 1 ? 0 : random.between(0, 4);
    const uint length = std::min(longest, run == count / 2 ? 300 : usual);
    runs.lengths.push_back(length);
    runs.starts.push_back(runs.starts.back() + length);
  }
  return runs;
}

}  // namespace gpulab::labs
