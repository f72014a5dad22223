#pragma once

#include "grader/marking/marking.hpp"
#include "grader/publish/matching.hpp"

namespace gpulab {

struct UploadOptions {
  /// The path of the one that the instructor downloaded, if any.
  std::string gradebook;
  std::string column;
};

/// What goes back to the service that the class came from.
class Upload {
 public:
  /// Reads the gradebook before any marking, and matches the intake's students to it.
  Upload(const UploadOptions& options, const os::Path& output, Intake& intake);

  /// Returns the names of the files. A student who is unchecked is in none of them.
  [[nodiscard]] std::vector<std::string> write(const std::vector<StudentResults>& students) const;
  /// A line on where the marks went, or nothing.
  [[nodiscard]] std::string summary(const std::vector<StudentResults>& students) const;

 private:
  [[nodiscard]] std::map<std::size_t, double> marks(
      const std::vector<StudentResults>& students) const;

  os::Path output_;
  const Intake& intake_;
  Gradebook gradebook_;
  Matches matches_;
};

}  // namespace gpulab
