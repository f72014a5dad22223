#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

struct ScaffoldedFile {
  os::Path path;
  /// A README that was there already, and has gained a section.
  bool extended = false;
};

/// Writes a small working exercise, from the files in grader/authoring/scaffold, into the lab's two
/// folders. They lie in the course's own folder if it has one. `lab` is a selector, or NN-topic for
/// a new one. If it throws, no file has changed.
std::vector<ScaffoldedFile> scaffold_exercise(const Course& course, const std::string& lab,
                                              const std::string& name);

}  // namespace gpulab
