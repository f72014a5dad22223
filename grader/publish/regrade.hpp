#pragma once

#include "grader/marking/marking.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {

/// How a run's marks differ from those that the output folder has.
class Regrade {
 public:
  static constexpr const char* file_name = "changed-marks.txt";

  /// Reads the folder's results.json, so it must come before the new one is written.
  Regrade(const std::vector<StudentResults>& students, RunStamp stamp, const os::Path& output);

  /// Puts the changes at the top of the file, above those of earlier regrades. Returns whether
  /// there are any.
  [[nodiscard]] bool write() const;
  /// Whether the earlier run has a mark that this one changes or lacks, or cannot be compared.
  [[nodiscard]] bool replaces_marks() const { return replaces_marks_; }
  /// Whole lines. None for the first run in a folder.
  [[nodiscard]] std::string summary() const;

 private:
  void compare(const std::vector<StudentResults>& students, const os::Path& results);

  RunStamp stamp_;
  os::Path file_;
  bool replaces_marks_ = false;
  /// A line on what differs between the runs for the whole class, if anything does.
  std::string causes_;
  /// What came of the comparison, in a sentence.
  std::string outcome_;
  /// A line for each mark, in the order of the students.
  std::vector<std::string> changes_;
  /// A line that counts the students and exercises that only one run has, if there are any.
  std::string unmatched_;
};

}  // namespace gpulab
