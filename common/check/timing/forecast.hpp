#pragma once

#include "check/kinds.hpp"
#include "estimate/estimate.hpp"

namespace gpulab::bench {

/// Whether a check found the answer right, safe and parallel. Serial work is slow to simulate.
bool may_be_estimated(const Verdict& checked);

/// Estimates how long right and safe answers would take on a GPU, with the simulator alone.
class Forecaster {
 public:
  Forecaster(const Course& course, Gpu gpu, const os::ProcessLimits& simulator)
      : course_(course), gpu_(std::move(gpu)), simulator_(simulator) {}

  /// At this size, or with 0 at the one for a large GPU. Nothing if the answer is too much work for
  /// the simulator, or fails on these cases.
  [[nodiscard]] std::optional<Forecast> forecast(const Exercise& exercise, const Source& source,
                                                 uint size = 0) const;
  /// The same, beside the estimate for the solution where that can be had.
  [[nodiscard]] std::optional<Forecast> compare(const Exercise& exercise,
                                                const Source& source) const;

 private:
  /// What each kernel would do at the size. Empty where `forecast` gives nothing.
  [[nodiscard]] std::vector<Activity> activities(const Exercise& exercise, const Source& source,
                                                 uint size) const;
  [[nodiscard]] std::optional<double> solution_seconds(const Exercise& exercise) const;

  const Course& course_;
  Gpu gpu_;
  os::ProcessLimits simulator_;
};

}  // namespace gpulab::bench
