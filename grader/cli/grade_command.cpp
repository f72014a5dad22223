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

/// Finds out before the first mark, and not through a hundred unchecked answers.
CheckSettings working_settings(const RunOptions& running) {
  if (!simulator_is_installed() && !running.outputs_only) {
    throw std::runtime_error(
        "this build has no Oclgrind, so it cannot mark safety or efficiency\n"
        "Install it (see docs/troubleshooting.md), or mark outputs alone with --outputs-only.");
  }
  CheckSettings settings = running.settings();
  const std::string complaint =
      try_device(settings.device.index) + (settings.outputs_only ? "" : try_simulator());
  if (!complaint.empty()) {
    throw std::runtime_error(
        fmt::format("a right kernel fails here: {}\nRun \"gpulab doctor\".", trim(complaint)));
  }
  return settings;
}

void print_summary(const std::vector<StudentResults>& students) {
  std::size_t width = 0;
  for (const StudentResults& student : students) {
    width = std::max(width, character_count(printable(student.id)));
  }
  for (const StudentResults& student : students) {
    const std::string id = printable(student.id);
    fmt::print("{}{}  {}", id, std::string(width - character_count(id), ' '),
               format_total(student.results, Style(stdout)));
  }
}

int run_grade(const Course& course, const GradeRequest& request) {
  const Selection selection = course.select(request.selectors);
  const os::Path output = request.output;
  if (std::error_code absent; std::filesystem::equivalent(request.input, output, absent)) {
    throw std::runtime_error(
        "--out names the input folder, which grading never changes: give another");
  }
  const Intake intake = read_class(course, selection, request.input, output);
  Checker checker(working_settings(request.running));
  os::require_writable_folder(output / "feedback");

  const std::vector<StudentResults> students =
      mark_class(course, selection, intake.submissions, checker, job_count(request.jobs));
  const CheckSettings& settings = checker.settings();
  for (const StudentResults& student : students) {
    os::write_file(output / "feedback" / (student.id + ".txt"), feedback_text(student));
  }
  os::write_file(output / "results.json",
                 results_json({settings.device.name, settings.outputs_only}, students));
  os::write_file(output / "grades.csv", grades_csv(selection, students));

  print_summary(students);
  for (const std::string& remark : intake.remarks) {
    fmt::print("{} {}\n", Style(stdout)(Tone::doubtful, "Not graded:"), printable(remark));
  }
  fmt::print("\nGraded {} on {}{}.\nWrote grades.csv, results.json and feedback/ in {}\n",
             count_of(students.size(), "student"), settings.device.name,
             settings.outputs_only ? ", by outputs alone" : "", output.string());

  const auto open = std::count_if(
      students.begin(), students.end(),
      [](const StudentResults& student) { return !total_of(student.results).complete; });
  if (open > 0) {
    throw std::runtime_error(
        fmt::format("there is no mark yet for {}: an answer could not be checked\nThe feedback "
                    "says why. Mend that and grade again.",
                    count_of(static_cast<std::uint64_t>(open), "student")));
  }
  return exit_passed;
}

}  // namespace

Command grade_command() {
  const auto request = std::make_shared<GradeRequest>();
  return {"grade", "Grade a class",
          request->running.after({
              {"INPUT", "", "A folder that has a folder for each student", &request->input, true},
              {"--out", "DIR", "Where the marks and the feedback go", &request->output, true},
              {"--only", "SELECTOR", "Grade this exercise or lab; may be repeated",
               &request->selectors},
              jobs_option(request->jobs),
          }),
          [request](const Course& course) { return run_grade(course, *request); }};
}

}  // namespace gpulab
