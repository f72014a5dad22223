#pragma once

#include "check/checker.hpp"
#include "grader/intake/submission.hpp"

namespace gpulab {

struct StudentResults {
  std::string id;
  std::string name;
  /// In the selection's order.
  std::vector<Result> results;
};

/// Checks every answer, `jobs` at a time. A check that the kit or the machine spoils is tried once
/// more, and then stays unchecked.
std::vector<StudentResults> mark_class(const Course& course, const Selection& selection,
                                       const std::vector<Submission>& submissions, Checker& checker,
                                       unsigned jobs);

}  // namespace gpulab
