#pragma once

#include <optional>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

/// Notices when an answer is saved. It polls, since change notices do not arrive from network
/// drives, or from Windows folders under WSL.
class Saves {
 public:
  Saves(const Course& course, const Selection& selection);

  /// An exercise whose answer was saved since it was last returned, or null.
  const Exercise* next();

 private:
  struct Answer {
    const Exercise* exercise;
    os::Path path;
    std::optional<std::filesystem::file_time_type> saved;
  };

  std::vector<Answer> answers_;
};

}  // namespace gpulab
