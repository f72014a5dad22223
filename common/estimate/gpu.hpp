#pragma once

#include <map>
#include <string>
#include <string_view>

#include "course/course.hpp"
#include "protocol/activity.hpp"

namespace gpulab {

/// What an estimate of time knows of a GPU. docs/estimate.md describes its file.
struct Gpu {
  std::string name{};
  double compute_units = 0;
  /// Of the cache that all units share.
  double cache_bytes = 0;
  // What one unit can hold at a time.
  double groups_per_unit = 0;
  double items_per_unit = 0;
  double local_bytes_per_unit = 0;
  // The rest are nanoseconds.
  double launch = 0;
  /// How long the whole GPU takes to start one more group.
  double group_start = 0;
  /// How long the whole GPU takes for one more effort, while it is full.
  Efforts prices{};
  /// How long a lone warp takes for it.
  Efforts delays{};
  /// By exercise: the estimate for its solution in seconds, for a tree that has no solutions.
  std::map<std::string, double> solutions{};
};

/// As a GPU's file spells it.
std::string_view key_of(Effort effort);

/// The text of the file that comes with the kit.
extern const char* const shipped_gpu_file;
Gpu shipped_gpu();

/// Where `gpulab bench --calibrate` writes by default.
os::Path own_gpu_path(const Course& course);

/// From the file that is named, or else the user's own, or else the kit's. Throws, with the line,
/// at a faulty file.
Gpu choose_gpu(const Course& course, const std::string& file);

constexpr std::string_view gpu_file_start = "# Written by gpulab bench --calibrate.";
std::string gpu_file_text(const Gpu& gpu);

}  // namespace gpulab
