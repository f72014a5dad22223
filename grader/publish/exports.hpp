#pragma once

#include "grader/marking/marking.hpp"
#include "report/json.hpp"

// Each export is a pure function of the results.

namespace gpulab {

/// A row for each student: id, name, score, max_score, then a column for each exercise.
/// Where there is no mark, the cell says "unchecked". Columns for lateness and adjustments follow
/// in a class that has any.
std::string grades_csv(const Selection& selection, const std::vector<StudentResults>& students);

/// What tells one run from another.
struct RunStamp {
  std::string kit_version;
  /// "2027-03-01T22:59:00Z".
  std::string time;
  /// Empty if there is no course file.
  std::string course_sha256;
};

/// Now, or SOURCE_DATE_EPOCH for exports that are the same on each run.
RunStamp stamp_for(const os::Path& course_file);

void write_results_json(const RunFacts& facts, const RunStamp& stamp,
                        const std::vector<StudentResults>& students, const os::TextSink& write);

/// What the student would have seen from `gpulab check`, and what else bears on the mark.
std::string feedback_text(const StudentResults& student);

}  // namespace gpulab
