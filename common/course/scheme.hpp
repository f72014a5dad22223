#pragma once

#include <map>
#include <optional>

#include "check/checker.hpp"
#include "course/course.hpp"
#include "course/speed.hpp"
#include "judge/judge.hpp"

namespace gpulab {

/// How one course marks: what its course file says, and the kit's own values for the rest.
struct Scheme {
  /// Selectors. None means all.
  std::vector<std::string> exercises;
  /// By exercise.
  std::map<std::string, double> points;
  Weights weights;
  WorkerLimits limits;
  std::optional<std::uint64_t> seed;
  SpeedRule speed;

  /// What the command line selects, or else the scheme's exercises.
  [[nodiscard]] Selection select(const Course& course,
                                 const std::vector<std::string>& selectors) const;
  /// Puts in the limits and the seed. Throws if the command line gave another seed.
  [[nodiscard]] CheckSettings adjust(CheckSettings settings) const;
  /// Turns the judge's result into one with this scheme's points and weights. What each part
  /// earned stays the same share of it, so new points or weights need no new check.
  [[nodiscard]] Result weigh(const Exercise& exercise, Result result) const;
};

/// docs/course-file.md describes the file. An empty path gives the kit's own scheme.
/// Throws, with the file and the line, for anything that is unknown or out of range.
Scheme read_course_file(const Course& course, const os::Path& path);

}  // namespace gpulab
