#pragma once

#include "grader/intake/submission.hpp"

namespace gpulab {

/// A file that is named as an exercise's answer.
struct Candidate {
  /// Within the submission.
  std::vector<std::string> parts;
  std::function<std::string()> bytes;
  /// Higher for a later upload, where the service numbers them.
  std::uint64_t upload_number = 0;
  /// It has another name, and was found by the kernel in it.
  bool is_misnamed = false;
};

bool lies_in_build_folder(const std::vector<std::string>& parts);

/// Takes the best of several, by the order in docs/lms.md.
/// Adds the answer to the submission, with its doubts and its lines of the account.
void choose_answer(const Course& course, const Exercise& exercise,
                   const std::vector<Candidate>& candidates, Submission& submission);

}  // namespace gpulab
