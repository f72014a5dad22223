#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/archive/zip.hpp"
#include "base/os/parallel.hpp"
#include "base/text/text.hpp"
#include "cli/progress.hpp"
#include "cli/student_check.hpp"
#include "cli/student_commands.hpp"
#include "course/scheme.hpp"
#include "report/progress_line.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

struct SubmitRequest {
  std::vector<std::string> selectors;
  std::string output = "submission.zip";
  std::string course_file;
  RunOptions running;
  std::uint64_t jobs = 0;
};

void pack_answers(const Course& course, const Selection& selection, const os::Path& output) {
  ZipFiles files;
  for (const Exercise* exercise : selection) {
    if (standing_of(course, *exercise).is_started()) {
      const os::Path path = course.stub_path(*exercise);
      files[path.lexically_relative(exercise->home())] = os::read_file(path);
    }
  }
  if (files.empty()) {
    throw std::runtime_error(
        "there is nothing to hand in, since no exercise is started\nAnswers go in the stubs under "
        "labs/, and \"gpulab list\" shows them.");
  }
  os::write_file(output, zip_of(files));
  fmt::print("Packed {} in {}, which is the file to hand in.\n\n", count_of(files.size(), "answer"),
             output.string());
  std::fflush(stdout);
}

std::vector<Result> score_answers(const Course& course, const Selection& selection,
                                  const Scheme& scheme, const SubmitRequest& request) {
  Checker checker(request.running.settings().under(scheme));
  std::vector<Result> results(selection.size());
  ProgressLine progress("Checking", selection.size());
  os::for_each_index(selection.size(), job_count(request.jobs), [&](std::size_t index) {
    const Exercise& exercise = *selection[index];
    results[index] =
        award(exercise,
              check_answer(course, checker, exercise, course.stub_path(exercise), Pace::thrifty),
              scheme, "submit times nothing");
    progress.advance();
  });
  return results;
}

void print_scores(const std::vector<Result>& results) {
  std::size_t width = 0;
  for (const Result& result : results) {
    width = std::max(width, result.name.size());
  }
  std::vector<std::string> imperfect;
  for (Result result : results) {
    if (result.status == Status::missing || result.status == Status::not_started) {
      continue;
    }
    if (result.status != Status::passed) {
      imperfect.push_back(result.name);
    }
    std::erase_if(result.findings,
                  [](const Finding& finding) { return finding.code != Code::not_checked; });
    fmt::print("{}", format_result(result, Style(stdout), width));
  }
  fmt::print("\n{}", format_total(results, Style(stdout)));
  if (!imperfect.empty()) {
    fmt::print("To see why points are lost: gpulab check {}\n", join(imperfect, " "));
  }
}

int run_submit(const Course& course, const SubmitRequest& request) {
  // A slip of the fingers must not overwrite an answer.
  if (!lower_case(request.output).ends_with(".zip")) {
    throw std::runtime_error(
        fmt::format("--output takes a name that ends in .zip, not \"{}\"", request.output));
  }
  const Scheme scheme = read_course_file(course, request.course_file);
  const Selection selection = scheme.select(course, request.selectors);
  // First, so that a machine that cannot check still lets a student hand in.
  // With the warm-ups, since a course file that the student does not have may give them points.
  pack_answers(course,
               course.select(request.selectors.empty() ? scheme.exercises : request.selectors),
               request.output);
  const std::vector<Result> results = score_answers(course, selection, scheme, request);
  print_scores(results);
  return total_of(results).complete ? exit_passed : exit_trouble;
}

}  // namespace

Command submit_command() {
  const auto request = std::make_shared<SubmitRequest>();
  return {"submit", "Pack your answers to hand in, and see what they score",
          request->running.after({selectors_option(request->selectors),
                                  {"--output", "FILE",
                                   "The zip file; the default is submission.zip", &request->output},
                                  course_option(request->course_file),
                                  jobs_option(request->jobs)}),
          [request](const Course& course) { return run_submit(course, *request); }, Needs::handout};
}

}  // namespace gpulab
