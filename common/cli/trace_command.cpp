#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "check/trace/inquiry.hpp"
#include "cli/case_options.hpp"
#include "cli/student_commands.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"
#include "report/trace/report.hpp"
#include "run/machine.hpp"

namespace gpulab {
namespace {

struct TraceRequest {
  std::string selector;
  AnswerOptions answer;
  CaseOptions cases;
  Question question{};
  std::uint64_t seed = default_seed;
  std::string course_file;
  bool all = false;
  bool json = false;
};

/// Says why nothing can be traced.
int print_untraced(const Result& result, bool json) {
  if (json) {
    fmt::print("{}", check_report({std::string(no_device)}, {result}));
  } else {
    fmt::print(
        "{}\n{}\n", format_result(result, Style(stdout)),
        result.status == Status::not_started
            ? fmt::format("This is still the stub. Fill in {}, and trace it then.", result.path)
            : "No kernel runs, so there is nothing to trace. Fix the first error above.");
  }
  return result.status == Status::unchecked ? exit_trouble : exit_not_passed;
}

int run_trace(const Course& course, const TraceRequest& request) {
  const Exercise& exercise = course.select_one(request.selector);
  if (!exercise.form.has_kernels) {
    throw std::runtime_error(fmt::format(
        "{0} is host code, and trace follows the work-items of a kernel\n\"gpulab explain {0}\" "
        "draws the commands that your code makes.",
        exercise.name));
  }
  const Source source = course.load(request.answer.existing_path_for(course, exercise));
  CheckSettings settings = settings_for_device(std::string(no_device));
  settings.seed = request.seed;
  settings = settings.under(read_course_file(course, request.course_file));
  settings.runs_faulty_stubs = true;
  settings.repeated_options = request.cases.repeated(request.answer, request.seed,
                                                     request.course_file, exercise.own_folder);

  const Result result = request.cases.checker(exercise, settings).check(exercise, source);
  // Only cases that have run give marks to groups.
  if (result.groups.empty()) {
    return print_untraced(result, request.json);
  }
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const Trial trial = chosen_case(
      *kind, settings.seed,
      request.cases.is_made() ? CaseChoice(request.cases) : CaseChoice{telling_case(result)});
  const FollowedCase run =
      answer_question({*kind, source, settings, trial}, result, request.question);

  TraceReport report{*kind, source, run};
  std::ranges::copy_if(
      result.findings, std::back_inserter(report.findings), [&](const Finding& finding) {
        return finding.severity == Severity::error && finding.case_name == trial.name();
      });
  report.wants_steps = !request.question.item.empty();
  report.all = request.all;
  report.arguments = exercise.name +
                     (request.cases.inputs.empty() ? " --case " + trial.name() : "") +
                     settings.repeated_options;
  fmt::print("{}", request.json ? trace_json_text(report) : trace_text(report, Style(stdout)));
  return exit_passed;
}

}  // namespace

Command trace_command() {
  const auto request = std::make_shared<TraceRequest>();
  Question& question = request->question;
  std::vector<Option> options =
      request->cases.after(request->answer.after({exercise_option(request->selector)}));
  options.insert(
      options.end(),
      {{"--item", "ID", "Show the steps of the work-item with this global id: 5, or 3,4",
        &question.item},
       {"--cell", "CELL", "Show where this value came from: 'out[3]'", &question.cell},
       {"--launch", "NUMBER", "Take the work-item or the cell from this launch, counted from 1",
        &question.launch},
       {"--all", "", "Show all rounds of a loop and all branches of the tree", &request->all},
       seed_option(request->seed),
       course_option(request->course_file),
       {"--json", "", "Print the trace as JSON", &request->json}});
  return {"trace", "Follow a work-item line by line, or a value back to the inputs", options,
          [request](const Course& course) { return run_trace(course, *request); }};
}

}  // namespace gpulab
