#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

/// Has the case's bytes counted into 256 bins, with one work-item for every `bytes_per_item`.
inline void prepare_byte_histogram(Trial& trial, uint bytes_per_item) {
  constexpr std::size_t bin_count = 256;
  const uint n = trial.shape().n;
  const auto data = trial.values<uchar>(n);
  std::vector<uint> counts(bin_count);
  for (const uchar value : data) {
    ++counts[value];
  }

  const BufferId bins = trial.updated(std::vector<uint>(bin_count));
  trial.launch(cover(groups_for(n, bytes_per_item), trial.shape().group),
               {trial.input(data), n, bins});
  trial.expect(bins, counts);
}

}  // namespace gpulab::labs
