#pragma once

#include <optional>
#include <vector>

#include "exercise/cases.hpp"
#include "judge/result.hpp"
#include "workers/launch/answer/request.hpp"

namespace gpulab::launch {

/// What launch code is asked to plan for. It holds no data.
struct Call {
  std::vector<std::size_t> buffer_bytes;
  Target target;
};

/// What launch code asked for. Scratch buffers are numbered on from the call's own.
struct Schedule {
  std::vector<std::size_t> scratch_bytes;
  std::vector<Step> steps;
  /// Where each scratch buffer is made.
  std::vector<int> scratch_lines;
};

/// The same buffers, then poisoned scratch, with the schedule's launches in place of the call.
Plan plan_with(Plan plan, const Schedule& schedule);

/// Adds a request for scratch or a launch, whatever its bytes, or says why it cannot be granted.
std::optional<Finding> grant(const Request& request, const Call& call, Schedule& schedule);

}  // namespace gpulab::launch
