#pragma once

#include "cli/options.hpp"

// What `check` and `watch` both do.

namespace gpulab {

/// Checks one answer, and notes the result if it is the student's own file.
Result check_answer(const Course& course, Checker& checker, const Exercise& exercise,
                    const os::Path& path, Pace pace);

/// The line that tells a student what to do after this result.
std::string next_step(const Course& course, const Result& result);

}  // namespace gpulab
