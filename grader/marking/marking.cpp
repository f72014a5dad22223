#include "grader/marking/marking.hpp"

#include <set>

#include "base/os/system.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/keys.hpp"

namespace gpulab {

Marking::Marking(const Course& course, const Selection& selection, const Scheme& scheme,
                 const CheckSettings& settings)
    : course_(course),
      selection_(selection),
      scheme_(scheme),
      outputs_only_(settings.outputs_only),
      rules_(rules_digest(harness_digest(course, os::Path(os::own_executable()).parent_path()),
                          settings)) {}

std::vector<Check> Marking::checks(const std::vector<Submission>& submissions) const {
  std::vector<Check> checks;
  for (const Exercise* exercise : selection_) {
    std::set<std::string> seen;
    for (const Submission& submission : submissions) {
      if (!submission.trouble.empty() || !submission.answers.at(exercise->name).found()) {
        continue;
      }
      const Answer& answer = submission.answers.at(exercise->name);
      try {
        if (std::string key = check_key(rules_, *exercise, answer.load(course_));
            seen.insert(key).second) {
          checks.push_back({std::move(key), exercise, &answer});
        }
      } catch (const std::runtime_error&) {
        // `results_of` meets the same error, and tells of it.
        continue;
      }
    }
  }
  return checks;
}

Result Marking::run(const Check& check, Checker& checker) const {
  const Exercise& exercise = *check.exercise;
  Result result;
  for (int attempt = 0; attempt < 2 && result.status == Status::unchecked; ++attempt) {
    try {
      const Source source = check.answer->load(course_);
      result =
          check_key(rules_, exercise, source) == check.key
              ? checker.check(exercise, source)
              : award(exercise,
                      unchecked_for("a file changed while the class was being graded", exercise));
    } catch (const std::exception& error) {
      result = award(exercise, unchecked_for(error.what(), exercise));
    }
  }
  return result;
}

std::vector<StudentResults> Marking::results_of(const std::vector<Submission>& submissions,
                                                const ResultFinder& find) const {
  std::vector<StudentResults> students;
  for (const Submission& submission : submissions) {
    students.push_back({submission.id, submission.name, {}});
    students.back().results.reserve(selection_.size());
    for (const Exercise* exercise : selection_) {
      students.back().results.push_back(
          award(*exercise,
                submission.trouble.empty()
                    ? verdict_on(*exercise, submission.answers.at(exercise->name), find)
                    : unchecked_for(submission.trouble, *exercise),
                scheme_));
    }
  }
  return students;
}

Verdict Marking::without_file(const Exercise& exercise, Verdict::State state) const {
  Verdict verdict = unmarked(exercise, state, outputs_only_);
  verdict.path = exercise.file_name();
  return verdict;
}

Verdict Marking::unchecked_for(const std::string& reason, const Exercise& exercise) const {
  Verdict verdict = without_file(exercise, Verdict::State::unchecked);
  verdict.findings.push_back(
      {.code = Code::not_checked, .severity = Severity::note, .title = printable(reason)});
  return verdict;
}

Verdict Marking::verdict_on(const Exercise& exercise, const Answer& answer,
                            const ResultFinder& find) const {
  Verdict verdict = without_file(exercise, Verdict::State::missing);
  if (answer.found()) {
    try {
      verdict = find(check_key(rules_, exercise, answer.load(course_)));
    } catch (const std::runtime_error& error) {
      verdict = unchecked_for(error.what(), exercise);
    }
    verdict.path = printable(answer.shown_as);
  }
  for (const std::string& reason : answer.passed_over) {
    verdict.findings.push_back(
        {.code = Code::file_ignored, .severity = Severity::warning, .title = printable(reason)});
  }
  return verdict;
}

}  // namespace gpulab
