#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "cli/options.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/export/exports.hpp"
#include "grader/intake/submission.hpp"
#include "report/terminal.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace gpulab {
namespace {

struct GradeRequest {
  std::string input;
  std::string output;
  std::vector<std::string> selectors;
  std::uint64_t jobs = 0;
  RunOptions running;
};

std::vector<Option> options_of(GradeRequest& request) {
  return request.running.after({
      {"INPUT", "", "A folder that has a folder for each student", &request.input, true},
      {"--out", "DIR", "Where the marks and the feedback go", &request.output, true},
      {"--only", "SELECTOR", "Grade this exercise or lab; may be repeated", &request.selectors},
      jobs_option(request.jobs),
  });
}

/// All that the exports are made from.
struct GradedClass {
  const Course& course;
  const Selection& selection;
  const Intake& intake;
  RunFacts facts;
  /// In the order of the intake's submissions.
  std::vector<StudentResults> students;
};

/// Refuses what is wrong with the call, before any work.
void require_sound_request(const GradeRequest& request) {
  if (std::error_code absent; std::filesystem::equivalent(request.input, request.output, absent)) {
    throw std::runtime_error(
        "--out names the input folder, which grading never changes: give another");
  }
  if (!simulator_is_installed() && !request.running.outputs_only) {
    throw std::runtime_error(
        "this build has no Oclgrind, so it cannot mark safety or efficiency\n"
        "Install it (see docs/troubleshooting.md), or mark outputs alone with --outputs-only.");
  }
}

/// How the answers are run here. It starts no kernel.
CheckSettings grading_settings(const GradeRequest& request) { return request.running.settings(); }

/// Finds out before the first check, and not through a hundred unchecked answers.
void require_working_machine(const CheckSettings& settings) {
  const std::string complaint =
      try_device(settings.device.index) + (settings.outputs_only ? "" : try_simulator());
  if (!complaint.empty()) {
    throw std::runtime_error(
        fmt::format("a right kernel fails here: {}\nRun \"gpulab doctor\".", trim(complaint)));
  }
}

/// Returns the names of what it wrote in the output folder.
std::vector<std::string> write_exports(const GradedClass& graded, const GradeRequest& request) {
  const os::Path output = request.output;
  for (const StudentResults& student : graded.students) {
    os::write_file(output / "feedback" / (student.id + ".txt"), feedback_text(student));
  }
  os::write_file(output / "results.json", results_json(graded.facts, graded.students));
  os::write_file(output / "grades.csv", grades_csv(graded.selection, graded.students));
  std::vector<std::string> written{"grades.csv", "results.json", "feedback/"};

  return written;
}

void print_summary(const GradedClass& graded) {
  std::size_t width = 0;
  for (const StudentResults& student : graded.students) {
    width = std::max(width, character_count(printable(student.id)));
  }
  for (const StudentResults& student : graded.students) {
    const std::string id = printable(student.id);
    fmt::print("{}{}  {}", id, std::string(width - character_count(id), ' '),
               format_total(student.results, Style(stdout)));
  }
  for (const std::string& remark : graded.intake.remarks) {
    fmt::print("{} {}\n", Style(stdout)(Tone::doubtful, "Not graded:"), printable(remark));
  }
  fmt::print("\nGraded {} on {}{}.\n", count_of(graded.students.size(), "student"),
             graded.facts.device, graded.facts.outputs_only ? ", by outputs alone" : "");
}

void require_every_mark(const std::vector<StudentResults>& students) {
  const auto open = std::count_if(
      students.begin(), students.end(),
      [](const StudentResults& student) { return !total_of(student.results).complete; });
  if (open > 0) {
    throw std::runtime_error(
        fmt::format("there is no mark yet for {}: an answer could not be checked\nThe feedback "
                    "says why. Mend that and grade again.",
                    count_of(static_cast<std::uint64_t>(open), "student")));
  }
}

int run_grade(const Course& course, const GradeRequest& request) {
  require_sound_request(request);
  const Selection selection = course.select(request.selectors);
  const Intake intake = read_class(course, selection, request.input, request.output);
  os::require_writable_folder(os::Path(request.output) / "feedback");

  Checker checker(grading_settings(request));
  require_working_machine(checker.settings());
  const GradedClass graded{
      course,
      selection,
      intake,
      {checker.settings().device.name, checker.settings().outputs_only},
      mark_class(course, selection, intake.submissions, checker, job_count(request.jobs))};

  const std::vector<std::string> written = write_exports(graded, request);
  print_summary(graded);
  fmt::print("Wrote {} in {}\n", join_in_words(written), request.output);
  require_every_mark(graded.students);
  return exit_passed;
}

}  // namespace

Command grade_command() {
  const auto request = std::make_shared<GradeRequest>();
  return {"grade", "Grade a class", options_of(*request),
          [request](const Course& course) { return run_grade(course, *request); }};
}

}  // namespace gpulab
