#pragma once

#include <optional>

#include "grader/marking/marking.hpp"

// Shards share out the checks by their keys, and so need no word from each other. Each fills the
// store and leaves a note there of its device. A merge reads both, and runs nothing.

namespace gpulab {

constexpr std::uint64_t most_shards = 1000;

struct Shard {
  /// From 1.
  std::uint64_t number = 1;
  std::uint64_t count = 1;
};

/// Reads "I/N", or throws.
Shard parse_shard(const std::string& text);

/// The number of the shard that a check falls to.
std::uint64_t shard_of(const std::string& key, std::uint64_t count);

/// Leaves the shard's note in the store, and returns its share of the checks.
std::vector<Check> open_shard(const Shard& shard, std::vector<Check> checks, const Marking& marking,
                              const os::Path& store);

}  // namespace gpulab
