#pragma once

#include "grader/intake/submission.hpp"

namespace gpulab {

/// A file that is named as an exercise's answer.
struct Candidate {
  /// Within the submission.
  std::vector<std::string> parts;
  std::function<std::string()> bytes;
};

bool lies_in_build_folder(const std::vector<std::string>& parts);

/// Of several, a started file comes before a stub; then one outside a build folder, one in its
/// lab's folder, one with the exact name, the one nearest the top, and the first in the alphabet.
/// Adds the answer to the submission, with its doubts and its lines of the account.
void choose_answer(const Course& course, const Exercise& exercise,
                   const std::vector<Candidate>& candidates, Submission& submission);

}  // namespace gpulab
