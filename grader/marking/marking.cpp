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
      result = check_key(rules_, exercise, source) == check.key
                   ? checker.check(exercise, source)
                   : unchecked_for("a file changed while the class was being graded", exercise);
    } catch (const std::exception& error) {
      result = unchecked_for(error.what(), exercise);
    }
  }
  return result;
}

StudentResults Marking::results_of(const Submission& submission, const ResultFinder& find) const {
  StudentResults student{submission.id, submission.name, {}};
  student.results.reserve(selection_.size());
  for (const Exercise* exercise : selection_) {
    student.results.push_back(scheme_.weigh(
        *exercise, submission.trouble.empty()
                       ? result_of(*exercise, submission.answers.at(exercise->name), find)
                       : unchecked_for(submission.trouble, *exercise)));
  }
  return student;
}

Result Marking::unmarked(const Exercise& exercise, Status status) const {
  Result result = blank_result(exercise, outputs_only_);
  result.status = status;
  result.path = course_.stub_path(exercise).filename();
  return result;
}

Result Marking::unchecked_for(const std::string& reason, const Exercise& exercise) const {
  Result result = unmarked(exercise, Status::unchecked);
  result.findings.push_back(
      {.code = Code::not_checked, .severity = Severity::note, .title = printable(reason)});
  return result;
}

Result Marking::result_of(const Exercise& exercise, const Answer& answer,
                          const ResultFinder& find) const {
  Result result = unmarked(exercise, Status::missing);
  if (answer.found()) {
    try {
      result = find(check_key(rules_, exercise, answer.load(course_)));
    } catch (const std::runtime_error& error) {
      result = unchecked_for(error.what(), exercise);
    }
    result.path = printable(answer.shown_as);
  }
  for (const std::string& reason : answer.passed_over) {
    result.findings.push_back(
        {.code = Code::file_ignored, .severity = Severity::warning, .title = printable(reason)});
  }
  return result;
}

}  // namespace gpulab
