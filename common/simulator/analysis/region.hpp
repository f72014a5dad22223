#pragma once

#include <unordered_map>
#include <vector>

#include "simulator/analysis/site.hpp"

namespace gpulab::simulator {

/// Where a value that was never set came from.
struct Origin {
  const Variable* variable = nullptr;
  uint offset = 0;
  /// Who read it first. No site yet while a private variable is only passed along.
  uint site = none;
  uint item = 0;
};

enum class ByteState : std::uint8_t { set, never_written, holds_unset_value };

/// One live array or variable.
struct Region {
  Region() = default;
  Region(const Variable& described, uint number, ByteState state)
      : variable(&described), id(number), bytes(described.bytes, state) {}

  const Variable* variable = nullptr;
  /// Tells the global, constant and local regions of a launch apart.
  uint id = 0;
  bool read_only = false;
  std::vector<ByteState> bytes;
  std::unordered_map<uint, Origin> origins;
};

/// One access within a region's bounds.
struct Access {
  Region* region = nullptr;
  uint offset = 0;
  uint size = 0;
  Action action{};
  uint site = 0;
  /// The index in its group, or `none` for an async copy.
  uint item = 0;
};

}  // namespace gpulab::simulator
