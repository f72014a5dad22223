#include "grader/intake/choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "course/source/signature.hpp"

namespace gpulab {

bool lies_in_build_folder(const std::vector<std::string>& parts) {
  return std::any_of(parts.begin(), parts.end() - 1, [](const std::string& folder) {
    return folder == "build" || folder == "CMakeFiles" || folder.starts_with("cmake-build-");
  });
}

void choose_answer(const Course& course, const Exercise& exercise,
                   const std::vector<Candidate>& candidates, Submission& submission) {
  struct Ranked {
    const Candidate* file;
    std::string text;
    bool is_stub;
  };
  Answer& answer = submission.answers[exercise.name];
  if (candidates.empty()) {
    return;
  }
  std::vector<Ranked> ranking;
  for (const Candidate& candidate : candidates) {
    std::string text = decode_text(candidate.bytes());
    const bool is_stub = is_untouched_stub(text, exercise);
    ranking.push_back({&candidate, std::move(text), is_stub});
  }
  const std::string exact_name = course.stub_path(exercise).filename();
  const auto rank = [&](const Ranked& ranked) {
    const std::vector<std::string>& parts = ranked.file->parts;
    const bool in_lab = parts.size() > 1 && parts[parts.size() - 2] == exercise.lab;
    return std::tuple(ranked.is_stub, ranked.file->is_misnamed, lies_in_build_folder(parts),
                      ~ranked.file->upload_number, !in_lab, parts.back() != exact_name,
                      parts.size(), parts);
  };
  std::ranges::stable_sort(
      ranking, [&](const Ranked& left, const Ranked& right) { return rank(left) < rank(right); });

  const Ranked& best = ranking.front();
  answer.bytes = best.file->bytes;
  answer.shown_as = join(best.file->parts, "/");
  submission.account.push_back(fmt::format("{}: graded as {}", answer.shown_as, exercise.name));
  answer.is_started = !best.is_stub;
  if (best.file->is_misnamed || lower_case(answer.shown_as).ends_with(".txt") ||
      lies_in_build_folder(best.file->parts)) {
    submission.doubts.push_back(fmt::format("{} was taken for {}", answer.shown_as, exact_name));
  }
  for (auto other = ranking.begin() + 1; other != ranking.end(); ++other) {
    const std::string shown_as = join(other->file->parts, "/");
    if (other->is_stub || other->text == best.text) {
      submission.account.push_back(shown_as +
                                   (other->is_stub ? ": an untouched stub" : ": a copy"));
    } else {
      answer.passed_over.push_back(
          fmt::format("{} differs from {}, which was graded", shown_as, answer.shown_as));
      submission.doubts.push_back(answer.passed_over.back());
    }
  }
}

}  // namespace gpulab
