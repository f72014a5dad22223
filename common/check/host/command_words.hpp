#pragma once

#include <algorithm>

#include "check/host/ordering.hpp"

// How findings refer to commands.

namespace gpulab::host {

/// "the read", "the launch of square".
inline std::string the(const Command& command) {
  return (command.kind == Command::Kind::launch ? "the launch of " : "the ") + name_of(command);
}

/// A helper function may enqueue both commands, and then only its callers tell them apart.
inline std::pair<int, int> telling_lines(const Site& one, const Site& other) {
  const auto [left, right] =
      std::mismatch(one.lines.begin(), one.lines.end(), other.lines.begin(), other.lines.end());
  return left == one.lines.end() || right == other.lines.end() ? std::pair{one.line(), other.line()}
                                                               : std::pair{*left, *right};
}

}  // namespace gpulab::host
