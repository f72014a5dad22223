#pragma once

#include "grader/intake/submission.hpp"

namespace gpulab {

/// Reads a folder that has a folder for each student, and changes nothing in it. An answer is the
/// file NAME.cl at any depth. Of several, a started one comes before a stub, one in its lab's
/// folder before one elsewhere, and then the one nearest the top. `output` is no student.
Intake read_folders(const Course& course, const Selection& selection, const os::Path& input,
                    const os::Path& output);

}  // namespace gpulab
