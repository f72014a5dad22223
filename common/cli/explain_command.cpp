#include <fmt/core.h>

#include "cli/case_options.hpp"
#include "cli/student_check.hpp"
#include "cli/student_commands.hpp"
#include "course/installation.hpp"
#include "report/explain/page.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

struct ExplainRequest {
  std::string selector;
  AnswerOptions answer;
  CaseOptions cases;
  RunOptions running;
  std::string course_file;
  std::string output;
  std::string gpu_file;
};

os::Path page_path(const Course& course, const Exercise& exercise, const std::string& wish) {
  if (wish.empty()) {
    return (is_installed_kit(course) ? std::filesystem::current_path() : course.root()) /
           ".gpulab" / (exercise.name + ".html");
  }
  return page_to_write(wish);
}

int run_explain(const Course& course, const ExplainRequest& request) {
  const Exercise& exercise = course.select_one(request.selector);
  const os::Path answer = request.answer.existing_path_for(course, exercise);
  const os::Path page = page_path(course, exercise, request.output);
  require_other_than_answer(page, answer);

  Scheme scheme = read_course_file(course, request.course_file);
  // Only check marks time.
  scheme.speed = {};
  CheckSettings settings = request.running.settings().under(scheme);
  settings.runs_faulty_stubs = true;
  settings.repeated_options = request.cases.repeated(request.answer, request.running.seed,
                                                     request.course_file, exercise.own_folder);
  Checker checker = request.cases.checker(exercise, std::move(settings));
  const Source source = course.load(answer);
  Explanation explanation = checker.explain(exercise, source);
  explanation.result = award(exercise, explanation.result, scheme);
  explanation.forecast =
      forecast_for(course, explanation.result, answer, checker.settings(), request.gpu_file);
  os::write_file(page, explanation_page(explanation));

  fmt::print("{}\n", format_result(explanation.result, Style(stdout)));
  if (!explanation.sample && exercise.form.has_kernels) {
    fmt::print("{}\n", explanation.has_simulator
                           ? "The kernel did not run, so the page draws no accesses."
                           : "With --outputs-only the page has no accesses and no costs.");
  }
  fmt::print("Open in a browser: {}\n", os::display_path(page));
  return explanation.result.status == Status::unchecked ? exit_trouble : exit_passed;
}

}  // namespace

Command explain_command() {
  const auto request = std::make_shared<ExplainRequest>();
  std::vector<Option> options = request->running.after(
      request->cases.after(request->answer.after({exercise_option(request->selector)})));
  options.push_back(course_option(request->course_file));
  options.push_back({"--output", "PATH", "Write the page here (default: .gpulab/EXERCISE.html)",
                     &request->output});
  options.push_back(gpu_option(request->gpu_file));
  return {"explain", "Draw your kernel's reads, writes and costs on a web page", options,
          [request](const Course& course) { return run_explain(course, *request); }};
}

}  // namespace gpulab
