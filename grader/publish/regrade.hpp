#pragma once

#include "grader/marking/marking.hpp"

namespace gpulab {

/// How a run's marks differ from those that the output folder has.
class Regrade {
 public:
  static constexpr const char* file_name = "changed-marks.txt";

  /// Reads the folder's results.json, so it must come before the new one is written.
  Regrade(const std::vector<StudentResults>& students, const os::Path& output);

  /// Puts the changes at the top of the file, above those of earlier regrades. Returns whether
  /// there are any.
  [[nodiscard]] bool write() const;
  /// Whole lines. None for the first run in a folder.
  [[nodiscard]] std::string summary() const;

 private:
  void compare(const std::vector<StudentResults>& students, const os::Path& results);

  os::Path file_;
  /// What came of the comparison, in a sentence.
  std::string outcome_;
  /// A line for each mark, in the order of the students.
  std::vector<std::string> changes_;
  /// A line that counts the students and exercises that only one run has, if there are any.
  std::string unmatched_;
};

}  // namespace gpulab
