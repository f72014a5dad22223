#pragma once

#include "course/course.hpp"

namespace gpulab {

struct Measurement {
  double seconds = 0;
  /// Of the process itself, without its workers.
  double peak_megabytes = 0;
};

/// Runs a program with a cold kernel cache. Throws unless it exits with `code`.
Measurement measure(std::vector<std::string> command, int code = 0, std::string_view input = {});

/// Runs a program at a terminal, with a cold kernel cache, until it has printed `text`. Throws if
/// it never does.
double seconds_until_shown(const std::vector<std::string>& command, std::string_view text);

/// The seconds that a bare program takes to build the exercise's solution and launch it once.
double floor_of(const Course& course, const Exercise& exercise);

/// Those that are a kernel and nothing else.
Selection kernel_exercises(const Selection& selection);

double median(std::vector<double> values);

}  // namespace gpulab
