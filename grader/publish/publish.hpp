#pragma once

#include "grader/publish/exports.hpp"
#include "grader/publish/upload.hpp"
#include "report/json.hpp"

namespace gpulab {

/// All that the exports are made from.
struct GradedClass {
  const Course& course;
  const Selection& selection;
  const Intake& intake;
  const Upload& upload;
  RunFacts facts;
  RunStamp stamp;
  /// In the order of the intake's submissions.
  std::vector<StudentResults> students;
};

/// Writes the exports and prints the summary. `account` tells where the results came from.
void publish(const GradedClass& graded, const os::Path& output, const std::string& account);

/// Throws if a student has an unchecked answer.
void require_every_mark(const std::vector<StudentResults>& students);

}  // namespace gpulab
