#pragma once

#include <functional>

#include "judge/evidence.hpp"

namespace gpulab {

/// What an answer spent of one limit of its budget.
struct Spending {
  std::uint64_t amount = 0;
  /// The lines and the case to show if that is too much.
  Finding place{};
};

/// What a kind of exercise makes of its workers' observations.
struct Testimony {
  /// Any error among them costs safety and efficiency.
  std::vector<Finding> findings{};
  /// By case: whether its outputs are right. Nothing if no worker decided it.
  std::vector<std::optional<bool>> right{};
  /// One more share of the output points. It counts only beside some right results.
  std::optional<GroupMark> further_group{};
  /// Empty if the budget's case was not measured.
  std::function<Spending(Metric)> spending{};
  bool outputs_only = false;
  /// The share of the output points that it earns, however few groups pass.
  double least_output = 0;
  /// Its one fault is that long cases ran too long, so its budget may tell why.
  bool is_only_slow = false;
};

/// Which share of each part an answer earns, whatever its kind.
Verdict mark(const Exercise& exercise, const CaseSet& cases, Testimony testimony);

/// The verdict on a file that no worker needs to see: an untouched stub, or one that is refused.
std::optional<Verdict> judge_text(const Exercise& exercise, const Source& source);

}  // namespace gpulab
