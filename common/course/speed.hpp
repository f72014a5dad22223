#pragma once

#include <set>

#include "exercise/exercise.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// The `[speed]` section of a course file. Without one it covers no exercise.
struct SpeedRule {
  /// A part of the device's name.
  std::string device;
  std::set<std::string> exercises;
  /// Of an exercise's points, in per cent.
  double share = 20;
  /// An answer's time over the reference solution's that earns all of the share, and none of it.
  double full = 1.5;
  double none = 10;

  [[nodiscard]] bool covers(const Exercise& exercise) const {
    return exercises.contains(exercise.name);
  }
  /// From 0 to 1. Between the two ratios, each halving of the time earns the same.
  [[nodiscard]] double earned_at(double ratio) const;
  /// Moves the share of `worth` from the other parts to speed, which the result's times earn.
  [[nodiscard]] Result weigh(Result result, double worth) const;
};

}  // namespace gpulab
