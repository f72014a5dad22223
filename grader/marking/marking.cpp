#include "grader/marking/marking.hpp"

#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "report/progress_line.hpp"
#include "text/unicode.hpp"

namespace gpulab {
namespace {

Result unmarked(const Exercise& exercise, const Checker& checker, Status status) {
  Result result = blank_result(exercise, checker.settings().outputs_only);
  result.status = status;
  result.path = exercise.name + ".cl";
  return result;
}

Result unchecked_for(const std::string& reason, const Exercise& exercise, const Checker& checker) {
  Result result = unmarked(exercise, checker, Status::unchecked);
  result.findings.push_back(
      {.code = Code::not_checked, .severity = Severity::note, .title = printable(reason)});
  return result;
}

Result mark_answer(const Course& course, const Exercise& exercise, const Submission& submission,
                   Checker& checker) {
  if (!submission.trouble.empty()) {
    return unchecked_for(submission.trouble, exercise, checker);
  }
  const Answer& answer = submission.answers.at(exercise.name);
  Result result = unmarked(exercise, checker, Status::missing);
  for (int attempt = 0; answer.found() && attempt < 2; ++attempt) {
    try {
      result = checker.check(exercise, answer.load(course));
    } catch (const std::exception& error) {
      result = unchecked_for(error.what(), exercise, checker);
    }
    if (result.status != Status::unchecked) {
      break;
    }
  }
  for (const std::string& reason : answer.passed_over) {
    result.findings.push_back(
        {.code = Code::file_ignored, .severity = Severity::warning, .title = printable(reason)});
  }
  return result;
}

}  // namespace

std::vector<StudentResults> mark_class(const Course& course, const Selection& selection,
                                       const std::vector<Submission>& submissions, Checker& checker,
                                       unsigned jobs) {
  std::vector<StudentResults> students;
  students.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    students.push_back({submission.id, submission.name, std::vector<Result>(selection.size())});
  }

  // Exercise by exercise, so that its cases and references are made once for the whole class.
  std::vector<std::pair<std::size_t, std::size_t>> tasks;
  const auto mark = [&](std::size_t exercise, std::size_t student) {
    students[student].results[exercise] =
        mark_answer(course, *selection[exercise], submissions[student], checker);
  };
  for (std::size_t exercise = 0; exercise < selection.size(); ++exercise) {
    for (std::size_t student = 0; student < submissions.size(); ++student) {
      const auto& answers = submissions[student].answers;
      const auto answer = answers.find(selection[exercise]->name);
      if (answer == answers.end() || !answer->second.found()) {
        mark(exercise, student);
      } else {
        tasks.emplace_back(exercise, student);
      }
    }
  }

  ProgressLine progress("Grading", tasks.size());
  os::for_each_index(tasks.size(), jobs, [&](std::size_t task) {
    mark(tasks[task].first, tasks[task].second);
    progress.advance();
  });
  return students;
}

}  // namespace gpulab
