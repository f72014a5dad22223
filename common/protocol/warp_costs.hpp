#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "exercise/plan.hpp"

// The cost model's units, and one warp at one place in the source.
namespace gpulab {

constexpr uint warp_size = 32;
constexpr uint sector_bytes = 32;
constexpr uint bank_count = 32;
constexpr uint bank_word_bytes = 4;

/// A work-item of a warp.
struct WarpLane {
  Triple global_id{};
  /// Whether it takes part.
  bool active = false;
  /// Of an access: in bytes, from the start of the array.
  uint offset = 0;
};

/// One request, and what it takes: sectors of global memory, or passes of local memory.
struct SampleRequest {
  /// Fewer than 32 where the group ends.
  std::vector<WarpLane> lanes;
  uint dimensions = 1;
  /// For each work-item.
  uint bytes = 0;
  uint taken = 0;
  /// What the same amount of data would take if it lay side by side.
  uint needed = 0;
};

/// A line on which the work-items of a warp go different ways.
struct BranchCost {
  int line = 0;
  /// How often a warp got here, and how often it parted.
  std::uint64_t visits = 0;
  std::uint64_t partings = 0;
  uint dimensions = 1;
  /// Of one parting: the ways that have code of their own, which the warp runs one after another.
  std::vector<std::vector<WarpLane>> ways{};
};

}  // namespace gpulab
