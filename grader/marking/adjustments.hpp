#pragma once

#include "course/scheme.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/student_results.hpp"

namespace gpulab {

/// The rows of the instructor's files of adjustments.
class Adjustments {
 public:
  /// Reads them before any marking. Throws, with the file and the line, for a row that is at fault
  /// or contradicts another. A row for an exercise that is not graded now becomes a remark.
  Adjustments(const std::vector<os::Path>& files, const Course& course, const Selection& selection,
              const Scheme& scheme, Intake& intake);

  /// Gives each student their rows, and doubts those whose answer has changed. `record` keeps, from
  /// run to run, which answer each row first met.
  void apply(std::vector<StudentResults>& students, Intake& intake, const os::Path& record) const;

 private:
  struct Row {
    std::string student;
    Adjustment adjustment;
    /// The start of the hash of the answer that it was made for, if the row says.
    std::string answer;
    std::string place;

    /// The same for rows that say the same.
    [[nodiscard]] std::string key() const;
  };

  void add(Row row);

  std::vector<Row> rows_;
};

}  // namespace gpulab
