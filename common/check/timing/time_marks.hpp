#pragma once

#include "check/timing/task.hpp"
#include "course/scheme.hpp"

namespace gpulab::bench {

/// Empty if the tree has the reference solution.
std::string lack_of_reference(const Course& course, const Exercise& exercise);

/// Why the time of this exercise, which the scheme gives points for, cannot be marked here.
/// Empty if it can.
std::string obstacle_to_marking(const Course& course, const Scheme& scheme,
                                const Exercise& exercise, const CheckSettings& settings);

/// Puts the two timings into the verdict of a check. `award` turns them into points.
Verdict with_times(Verdict checked, const Timing& answer, const Timing& reference);

/// Times answers for their marks. Nothing else should run meanwhile.
class TimeMarker {
 public:
  TimeMarker(const Course& course, const CheckSettings& settings)
      : course_(course), settings_(settings) {}

  /// Times the reference solution and then the answer, so that both meet the same conditions.
  /// An answer that may not be timed keeps its verdict.
  Verdict time(const Exercise& exercise, const Source& source, Verdict checked);

 private:
  const Course& course_;
  const CheckSettings& settings_;
  /// That of the last exercise: a class is graded one exercise after another.
  std::optional<Task> task_;
};

}  // namespace gpulab::bench
