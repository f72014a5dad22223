#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace gpulab {

/// Answers to one exercise that differ only in comments and spacing.
struct IdenticalAnswers {
  const Exercise* exercise = nullptr;
  /// Places in the list of submissions.
  std::vector<std::size_t> students;
  /// The words and signs that they have beyond the stub's.
  std::size_t length = 0;
};

/// What every list of identical answers must say.
constexpr const char* identical_answers_caveat =
    "These answers differ only in comments and spacing. That proves nothing: short kernels are "
    "often alike by nature, above all when they are right. The longest come first.";

/// Nothing if the student has no such file, or it cannot be read. Marking says which.
std::optional<Source> source_of(const Course& course, const Submission& submission,
                                const Exercise& exercise);

/// The longest first. A file with no code but the stub's is no answer.
std::vector<IdenticalAnswers> identical_answers(const Course& course, const Selection& selection,
                                                const std::vector<Submission>& submissions);

/// Writes answers/ID/FILE, the stubs as base/FILE, and identical.txt, all in UTF-8. Files of an
/// earlier run that are no longer among them go.
void write_similarity_folder(const Course& course, const Selection& selection,
                             const std::vector<Submission>& submissions,
                             const std::vector<IdenticalAnswers>& identical,
                             const os::Path& folder);

}  // namespace gpulab
