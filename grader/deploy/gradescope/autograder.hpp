#pragma once

#include "base/archive/zip.hpp"
#include "course/course.hpp"

namespace gpulab {

struct AutograderPlan {
  Selection selection;
  /// Empty for none.
  os::Path course_file;
  bool outputs_only = false;
  bool no_sandbox = false;
  std::string device{};
  /// Of make-archive. Without it, the kit is built there.
  os::Path archive{};
};

/// Gradescope's two scripts, and the sources of the kit without any solution or test.
ZipFiles autograder_files(const Course& course, const AutograderPlan& plan);

}  // namespace gpulab
