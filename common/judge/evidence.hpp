#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "course/source/source.hpp"
#include "exercise/exercise.hpp"
#include "protocol/outcome.hpp"

namespace gpulab {

struct PreparedCase {
  Trial trial;
  /// An index into the group names; nothing for the case that the budget is measured on.
  std::optional<std::size_t> group;
};

/// An exercise's cases under one seed, smallest first.
struct CaseSet {
  std::vector<std::string> group_names;
  std::vector<PreparedCase> cases;
};

/// What one worker saw.
struct Observation {
  enum class Ending : std::uint8_t {
    completed,
    crashed,
    out_of_time,
    out_of_memory,
    flooded,
    /// Through a fault of the kit or of the machine.
    broke_down,
  };

  std::optional<Build> build;
  /// By index into the case set.
  std::map<std::size_t, Outcome> outcomes;
  Ending ending = Ending::completed;
  /// The signal, the limit or the breakdown, in words.
  std::string reason;
  /// The case that was running when the worker ended early.
  std::optional<std::size_t> interrupted_case;
  /// The start of what the kernel printed.
  std::string printed;
  /// Cases that were too much work for the simulator, which their definition allows.
  std::set<std::size_t> given_up;
};

/// All that a verdict rests on.
struct Evidence {
  const Exercise& exercise;
  const Source& source;
  const CaseSet& cases;
  /// Null where the outputs alone are marked.
  const Observation* simulator = nullptr;
  /// Null where no device ran the answer.
  const Observation* device = nullptr;
};

}  // namespace gpulab
