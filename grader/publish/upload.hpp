#pragma once

#include "grader/marking/marking.hpp"
#include "grader/publish/matching.hpp"

namespace gpulab {

struct UploadOptions {
  /// The path of the one that the instructor downloaded, if any.
  std::string gradebook;
  std::string column;
  /// A cell that already holds a mark stays as it is.
  bool keep_marks = false;
};

/// One with no service and no students if the options name none.
Gradebook load_gradebook(const UploadOptions& options);

/// What goes back to the service that the class came from.
class Upload {
 public:
  /// Matches the intake's students to the gradebook, before any marking.
  Upload(const Gradebook& gradebook, bool keep_marks, Intake& intake);

  /// Returns the names of the files. A student who is unchecked is in none of them.
  [[nodiscard]] std::vector<std::string> write(const std::vector<StudentResults>& students,
                                               const os::Path& folder) const;
  /// Lines on where the marks went, and on those that they replace.
  [[nodiscard]] std::string summary(const std::vector<StudentResults>& students) const;

 private:
  [[nodiscard]] std::map<std::size_t, double> marks(
      const std::vector<StudentResults>& students) const;

  [[nodiscard]] std::map<const Lms*, ZipFiles> feedback_zips(
      const std::vector<StudentResults>& students) const;

  const Intake& intake_;
  const Gradebook& gradebook_;
  bool keep_marks_;
  Matches matches_;
};

}  // namespace gpulab
