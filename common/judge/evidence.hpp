#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/source/source.hpp"
#include "exercise/exercise.hpp"
#include "judge/conventions.hpp"
#include "protocol/observation.hpp"

namespace gpulab {

struct PreparedCase {
  Trial trial;
  /// An index into the group names; nothing for the case that the budget is measured on.
  std::optional<std::size_t> group;
  /// Once a case does not end, the simulator skips the rest of its batch.
  std::size_t batch = 0;
};

/// An exercise's cases under one seed, smallest first.
struct CaseSet {
  std::vector<std::string> group_names;
  std::vector<PreparedCase> cases;
};

/// All that a verdict rests on.
struct Evidence {
  const Conventions& kind;
  const Source& source;
  const CaseSet& cases;
  /// Null where the outputs alone are marked.
  const Observation* simulator = nullptr;
  /// Null where no device ran the answer.
  const Observation* device = nullptr;
  bool require_parallel = true;

  [[nodiscard]] const Trial& trial(std::size_t index) const { return cases.cases.at(index).trial; }
  [[nodiscard]] std::string describe(std::size_t index) const {
    return kind.describe_case(trial(index));
  }
  /// The finding, as seen on that case.
  [[nodiscard]] Finding in_case(Finding finding, std::size_t index) const {
    finding.seen_with = describe(index);
    finding.case_name = trial(index).name();
    return finding;
  }
  /// The student's own kernels if a worker could name their parameters, else the exercise's.
  [[nodiscard]] std::vector<KernelInfo> named_kernels() const {
    const Observation* seen = simulator != nullptr ? simulator : device;
    return seen != nullptr && seen->build ? kind.named_kernels(*seen->build) : kind.signatures();
  }
};

}  // namespace gpulab
