#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

enum class ScanKind : std::uint8_t { inclusive, exclusive };

/// Launches a kernel (in, out, n, scratch) that scans each group's block by itself.
/// scratch has two cells for each value of a block.
inline void scan_each_block(Trial& trial, ScanKind kind, uint values_per_item) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const uint block = group * values_per_item;
  const auto values = trial.values<uint>(n);
  std::vector<uint> sums(n);
  uint before = 0;
  for (uint i = 0; i < n; ++i) {
    before = i % block == 0 ? 0 : before + values[i - 1];
    sums[i] = kind == ScanKind::inclusive ? before + values[i] : before;
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(groups_for(n, values_per_item), group),
               {trial.input(values), out, n, local_array<uint>(std::size_t{2} * block)});
  trial.expect(out, sums);
}

}  // namespace gpulab::labs
