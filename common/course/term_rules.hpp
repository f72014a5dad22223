#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/os/files.hpp"

namespace gpulab {

using Instant = std::chrono::sys_seconds;

/// The `[late]` section of a course file.
struct LatePolicy {
  struct Extension {
    std::string student;
    Instant deadline;
    /// "week3.toml:12".
    std::string place;
  };

  Instant deadline;
  /// The deadline's offset from UTC, which also serves for a time that has none.
  std::chrono::minutes zone{};
  std::chrono::seconds grace{};
  /// In per cent of a student's points, for each day that has begun, and for all days together.
  double per_day = 0;
  double cap = 100;
  /// A CSV file that says when each student handed in, or empty.
  os::Path times{};
  std::vector<Extension> extensions{};
};

struct HandItem {
  std::string name;
  double points = 0;
};

/// What a course file says about a class, beyond the checking of answers.
struct TermRules {
  std::vector<os::Path> adjustments;
  os::Path roster;
  std::vector<HandItem> by_hand;
  std::optional<LatePolicy> late;
};

}  // namespace gpulab
