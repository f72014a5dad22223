#pragma once

#include "check/kind/explanation.hpp"
#include "report/style.hpp"

namespace gpulab {

/// What `gpulab trace` prints.
struct TraceReport {
  const Conventions& kind;
  const Source& source;
  const FollowedCase& run;
  /// The errors that the check finds in this case.
  std::vector<Finding> findings{};
  /// Whether the student has asked for a work-item.
  bool wants_steps = false;
  bool all = false;
  /// What a command needs to meet the same answer and case again.
  std::string arguments{};
};

std::string trace_text(const TraceReport& report, const Style& style);
std::string trace_json_text(const TraceReport& report);

}  // namespace gpulab
