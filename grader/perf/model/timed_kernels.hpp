#pragma once

#include "course/course.hpp"

namespace gpulab::model {

/// A file of solutions/, and its time on the kit's GPU.
struct TimedKernel {
  const Exercise* exercise = nullptr;
  /// From solutions/.
  std::string file;
  double seconds = 0;
  double estimate = 0;
};

/// Whether the estimate's rules and constants were made to fit this exercise.
bool is_fitted(const Exercise& exercise);

/// Prints each right, safe and parallel file of these exercises, one on a line.
void print_files(const Course& course, const Selection& exercises);

/// Times such files on the device, at this size or else at the one for a large GPU. That needs no
/// simulator. It prints the lines that `read_times` reads.
void print_times(const Course& course, const std::vector<std::string>& files, uint size);

/// Those of these exercises that h100-times.txt has.
std::vector<TimedKernel> read_times(const Course& course, const Selection& exercises);

}  // namespace gpulab::model
