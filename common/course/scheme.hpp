#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/os/process.hpp"
#include "course/course.hpp"
#include "course/term_rules.hpp"

namespace gpulab {

/// How an exercise's points are shared out. With no budget, the first two share them all.
struct Weights {
  double output = 60;
  double safety = 20;
  double efficiency = 20;

  bool operator==(const Weights&) const = default;
};

/// Far above what any sound kernel needs: no point is meant to rest on these.
struct WorkerLimits {
  os::ProcessLimits simulator{.cpu_seconds = 120,
                              .resident_bytes = std::size_t{1} << 30U,
                              .printed_bytes = std::size_t{4} << 20U};
  os::ProcessLimits device{.cpu_seconds = 40};
};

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
};

/// How one course marks: what its course file says, and the kit's own values for the rest.
struct Scheme {
  /// Their names. None means all.
  std::vector<std::string> exercises;
  /// By exercise.
  std::map<std::string, double> points;
  Weights weights;
  WorkerLimits limits;
  std::optional<std::uint64_t> seed;
  SpeedRule speed;
  /// Whether an answer that is not parallel loses points.
  bool require_parallel = true;
  TermRules term;

  /// The kit's own scheme, except that this exercise has its points even if it is a warm-up.
  static Scheme with_points_for(const Exercise& exercise);

  /// Whether this is a warm-up to which the course gives no points.
  [[nodiscard]] bool leaves_out(const Exercise& exercise) const {
    return exercise.is_warm_up && !points.contains(exercise.name);
  }
  [[nodiscard]] double points_of(const Exercise& exercise) const;

  /// What the command line selects, or else the scheme's exercises. A warm-up that the scheme
  /// leaves out comes only by its own name, or if nothing else is selected.
  [[nodiscard]] Selection select(const Course& course,
                                 const std::vector<std::string>& selectors) const;
};

/// Where `handout --course` leaves the points and rules of the course in a students' tree.
constexpr const char* tree_course_file = ".gpulab-course.toml";

/// docs/course-file.md describes the file. An empty path gives the scheme that came with the
/// students' tree, or else the kit's own.
/// Throws, with the file and the line, for anything that is unknown or out of range.
Scheme read_course_file(const Course& course, const os::Path& path);

/// The folder that the file's key `labs` names, or nothing. The other keys need its exercises.
os::Path own_folder_in(const os::Path& course_file);

}  // namespace gpulab
