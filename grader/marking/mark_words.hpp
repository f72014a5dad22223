#pragma once

#include "grader/marking/student_results.hpp"

namespace gpulab {

/// "Total 8/10", or that there is none yet.
std::string final_total_text(const StudentResults& student);
/// The way from the automatic mark to the one that counts, a step to a line. None if they are one.
std::vector<std::string> steps_to_final_mark(const StudentResults& student);

}  // namespace gpulab
