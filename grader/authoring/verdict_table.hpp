#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// What each solution and variant is judged to be: a line for each file, with its points, failed
/// groups, costs and findings. Several threads may add to it.
class VerdictTable {
 public:
  explicit VerdictTable(const Course& course) : solutions_{course.root() / "solutions"} {
    if (!course.own_folder().empty()) {
      solutions_.push_back(course.own_folder() / "solutions");
    }
  }

  void add(const os::Path& answer, const Result& result);

  /// How it departs from a stored table. An exercise that either lacks altogether is passed over.
  [[nodiscard]] std::vector<std::string> differences_from(std::string_view stored) const;
  /// The stored table, with new lines for the exercises that this one has.
  [[nodiscard]] std::string merged_into(std::string_view stored) const;

 private:
  /// The kit's folder, and the instructor's own if there is one.
  std::vector<os::Path> solutions_;
  std::mutex mutex_;
  /// By path below solutions/.
  std::map<std::string, std::string> verdicts_;
};

}  // namespace gpulab
