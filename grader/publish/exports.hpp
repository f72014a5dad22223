#pragma once

#include "grader/marking/marking.hpp"
#include "report/json.hpp"

// Each export is a pure function of the results.

namespace gpulab {

/// A row for each student: id, name, score, max_score, then a column for each exercise.
/// Where there is no mark, the cell says "unchecked".
std::string grades_csv(const Selection& selection, const std::vector<StudentResults>& students);

void write_results_json(const RunFacts& facts, const std::vector<StudentResults>& students,
                        const os::TextSink& write);

/// What the student would have seen from `gpulab check`.
std::string feedback_text(const StudentResults& student);

}  // namespace gpulab
