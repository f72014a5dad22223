#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

/// What a student handed in for one exercise.
struct Answer {
  /// Empty if nothing can be taken.
  os::Path file;
  /// Within the submission.
  std::string shown_as;
  /// Other files that could have been meant, and why each was not taken.
  std::vector<std::string> passed_over;
};

struct Submission {
  std::string id;
  std::string name;
  /// By exercise.
  std::map<std::string, Answer> answers;
  /// Why the submission could not be searched, if so.
  std::string trouble;
};

struct Intake {
  std::vector<Submission> submissions;
  /// For the instructor: what lies in the input and is not graded.
  std::vector<std::string> remarks;
};

}  // namespace gpulab
