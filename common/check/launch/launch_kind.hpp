#pragma once

#include <future>

#include "check/launch/launch_code.hpp"
#include "judge/evidence.hpp"

// How a check uses launch code.

namespace gpulab::launch {

/// Has each trial follow the launch code's plan for its pretend device, unless the findings hold
/// an error. Throws `std::runtime_error` where the fault is the machine's.
Planning plan_trials(const LaunchCode& code, const Exercise& exercise,
                     const std::vector<Trial*>& trials);

/// An answer's cases, as its launch code plans them. The exercise and the source must outlive this.
class PlannedAnswer {
 public:
  /// Waits for the cases only once the launch code is compiled.
  PlannedAnswer(const Exercise& exercise, const Source& source, std::future<CaseSet> cases);

  [[nodiscard]] bool has_plans() const { return !planning_.schedules.empty(); }
  [[nodiscard]] const CaseSet& cases() const { return cases_; }

  /// The verdict where there are no plans.
  [[nodiscard]] Result failure(bool outputs_only) const;
  /// Adds the findings on the launch code to the verdict on the kernels.
  [[nodiscard]] Result complete(Result result) const;

 private:
  const Exercise& exercise_;
  const Source& source_;
  CaseSet cases_;
  Planning planning_;
  bool broke_down_ = false;
};

}  // namespace gpulab::launch
