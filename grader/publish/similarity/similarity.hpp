#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"
#include "grader/publish/similarity/matches.hpp"

namespace gpulab {

/// Answers to one exercise that differ only in comments and spacing.
struct IdenticalAnswers {
  const Exercise* exercise = nullptr;
  /// Places in the list of submissions.
  std::vector<std::size_t> students;
  /// The words and signs that they have beyond the stub's.
  std::size_t length = 0;
};

/// What every list of identical answers must say, and what stands in for an empty one.
constexpr const char* identical_answers_caveat =
    "These answers differ only in comments and spacing. That proves nothing: short kernels are "
    "often alike by nature, above all when they are right. The longest come first.";
constexpr const char* no_identical_answers =
    "No two answers are identical, comments and spacing aside.";

/// What every list of matches must say, and what stands in for an empty one.
constexpr const char* matches_caveat =
    "These answers share much of their code, whatever their names, comments and spacing. The "
    "weight counts the shared code, and counts less where the rest of the class has it too. A "
    "match is a reason to read the files, and proves nothing.";
constexpr const char* no_matches =
    "No answer shares much uncommon code with another answer or with a solution.";

struct Similarities {
  /// The longest first.
  std::vector<IdenticalAnswers> identical;
  /// The heaviest first.
  std::vector<Match> matches;
  /// The exercises whose solution this tree lacks, as an installed kit does.
  std::size_t without_solution = 0;
};

/// Nothing if the student has no such file, or it cannot be read. Marking says which.
std::optional<Source> source_of(const Course& course, const Submission& submission,
                                const Exercise& exercise);

/// Compares the answers with each other, and with the solutions and their right variants. A file
/// with no code but the stub's is no answer.
Similarities find_similarities(const Course& course, const Selection& selection,
                               const std::vector<Submission>& submissions);

/// "87% alike", "100% like solutions/07-reduce/reduce_sum.cl".
std::string likeness_in_words(const Match& match);
/// A sentence, or nothing if every solution was there.
std::string lack_of_solutions(const Similarities& similarities);

/// Writes answers/ID/FILE, the stubs as base/FILE, identical.txt and matches.txt, all in UTF-8.
void write_similarity_folder(const Course& course, const Selection& selection,
                             const std::vector<Submission>& submissions,
                             const Similarities& similarities, const os::Path& folder);

}  // namespace gpulab
