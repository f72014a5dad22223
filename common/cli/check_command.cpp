#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "check/timing/time_marks.hpp"
#include "cli/case_options.hpp"
#include "cli/student_check.hpp"
#include "cli/student_commands.hpp"
#include "course/installation.hpp"
#include "course/scheme.hpp"
#include "report/json.hpp"
#include "report/progress_line.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

struct CheckOptions {
  std::vector<std::string> selectors;
  AnswerOptions answer;
  CaseOptions cases;
  RunOptions running;
  std::string course_file;
  std::string gpu_file;
  bool json = false;
  std::uint64_t jobs = 0;
  std::uint64_t skip_code = exit_not_passed;
};

Selection selection_for(const Course& course, const CheckOptions& request, const Scheme& scheme) {
  const bool has_file = !request.answer.file.empty();
  if (request.cases.is_made() && request.selectors.size() != 1 &&
      !(has_file && request.selectors.empty())) {
    throw std::runtime_error(
        "--case and --input are for one exercise: gpulab check EXERCISE --case CASE\n"
        "Put a list that has spaces in quotes: --input 'in = 3, 1, 4'.");
  }
  if (request.cases.is_made() && !has_file) {
    return {&course.select_one(request.selectors.front())};
  }
  if (!has_file) {
    Selection selection = scheme.select(course, request.selectors);
    if (request.selectors.empty() && is_installed_kit(course) && !course.own_folder().empty()) {
      // The installed labs have neither answers nor solutions.
      std::erase_if(selection, [](const Exercise* each) { return each->own_folder.empty(); });
    }
    return selection;
  }
  return {&exercise_for_file(course, request.selectors, request.answer.file, "check")};
}

/// Checks in parallel, and prints each result as soon as those before it are out.
std::vector<Result> check_all(const Course& course, const CheckOptions& request, Checker& checker,
                              const Selection& selection, const Scheme& scheme) {
  std::size_t name_width = 0;
  std::vector<os::Path> paths;
  for (const Exercise* exercise : selection) {
    name_width = std::max(name_width, exercise->name.size());
    paths.push_back(request.answer.path_for(course, *exercise));
  }

  std::vector<Result> results(selection.size());
  std::size_t printed = 0;
  std::mutex mutex;
  ProgressLine progress("Checking", selection.size());
  EarlyReport early(progress);
  const auto preview_for = [&](const Exercise& exercise) -> Preview {
    // A program that reads the output gets one verdict, and so does an answer that is yet to be
    // timed.
    if (selection.size() > 1 || request.json || !os::is_terminal(stdout) ||
        scheme.speed.covers(exercise)) {
      return {};
    }
    return [&](const Result& preview) { early.show(award(exercise, preview, scheme)); };
  };
  const auto obstacle_for = [&](const Exercise& exercise) {
    return bench::obstacle_to_marking(course, scheme, exercise, checker.settings());
  };
  const auto is_timed = [&](const Exercise* exercise) {
    return scheme.speed.covers(*exercise) && obstacle_for(*exercise).empty();
  };
  bench::TimeMarker marker(course, checker.settings());
  // Nothing may run beside a timed run.
  const unsigned jobs = std::ranges::any_of(selection, is_timed) ? 1 : job_count(request.jobs);
  os::for_each_index(selection.size(), jobs, [&](std::size_t index) {
    const Exercise& exercise = *selection[index];
    Verdict verdict =
        check_answer(course, checker, exercise, paths[index],
                     selection.size() == 1 ? Pace::eager : Pace::thrifty, preview_for(exercise));
    if (is_timed(&exercise) && bench::may_be_timed(verdict)) {
      verdict = marker.time(exercise, course.load(paths[index]), std::move(verdict));
    }
    const std::lock_guard lock(mutex);
    results[index] = award(exercise, std::move(verdict), scheme, obstacle_for(exercise));
    std::string ready;
    for (; !request.json && printed < results.size() && !results[printed].name.empty(); ++printed) {
      const bool set_apart = !results[printed].findings.empty() && printed + 1 < results.size();
      ready += early.rest_of(results[printed], name_width) + (set_apart ? "\n" : "");
    }
    progress.advance(ready);
  });
  return results;
}

/// A driver takes a while to list its devices, so the first cases are drawn meanwhile.
Checker checker_for(const Selection& selection, const CheckOptions& request, const Scheme& scheme) {
  const RunOptions& running = request.running;
  const auto settings = [&] {
    CheckSettings chosen = running.settings().under(scheme);
    chosen.repeated_options =
        request.cases.repeated(request.answer, running.seed, request.course_file,
                               selection.empty() ? "" : selection.back()->own_folder);
    // A check of the whole course would bury the student's own findings under those of stubs.
    chosen.runs_faulty_stubs = !request.selectors.empty() || !request.answer.file.empty();
    return chosen;
  };
  if (selection.empty() || (selection.size() > 1 && !selection.front()->fault.empty())) {
    return Checker(settings());
  }
  const Exercise& first = *selection.front();
  if (request.cases.is_made()) {
    return request.cases.checker(first, settings());
  }
  std::future<CaseSet> cases = std::async(std::launch::async, &Kind::cases, kind_of(first),
                                          CheckSettings{.seed = running.seed}.under(scheme).seed);
  return {settings(), first, std::move(cases)};
}

void print_costs(const Course& course, const CheckOptions& request, const Result& result,
                 const CheckSettings& settings) {
  if (!request.answer.solution) {
    fmt::print("{}", cost_comparison(course, result, request.answer.file.empty()));
  }
  // The verdict does not wait for the estimate.
  std::fflush(stdout);
  const os::Path path = request.answer.path_for(course, *course.find(result.name));
  fmt::print("{}",
             forecast_paragraph(forecast_for(course, result, path, settings, request.gpu_file)));
}

int run_check(const Course& course, const CheckOptions& request) {
  Scheme scheme = read_course_file(course, request.course_file);
  if (request.cases.is_made()) {
    // One case gives no mark, so nothing is timed for it.
    scheme.speed = {};
  }
  const Selection selection = selection_for(course, request, scheme);
  Checker checker = checker_for(selection, request, scheme);
  const std::vector<Result> results = check_all(course, request, checker, selection, scheme);
  const auto count = [&](Status status) {
    return static_cast<std::size_t>(std::ranges::count_if(
        results, [&](const Result& result) { return result.status == status; }));
  };

  const RunFacts facts{checker.settings().device.name, checker.settings().outputs_only};
  if (request.json) {
    fmt::print("{}", check_report(facts, results));
  } else {
    if (results.size() > 1) {
      fmt::print("\n{}Checked on {}.\n", format_total(results, Style(stdout)), facts.place());
    } else if (!results.empty()) {
      print_costs(course, request, results.front(), checker.settings());
    }
    const auto open = std::ranges::find_if(
        results, [](const Result& result) { return result.status != Status::passed; });
    if (!request.answer.solution && request.answer.file.empty() && !results.empty()) {
      fmt::print("\n{}", next_step(course, open == results.end() ? results.back() : *open));
    }
  }

  if (count(Status::unchecked) > 0) {
    return exit_trouble;
  }
  if (count(Status::passed) == results.size()) {
    return exit_passed;
  }
  return count(Status::not_started) == results.size() ? static_cast<int>(request.skip_code)
                                                      : exit_not_passed;
}

}  // namespace

Command check_command() {
  const auto request = std::make_shared<CheckOptions>();
  std::vector<Option> options = request->running.after(
      request->cases.after(request->answer.after({selectors_option(request->selectors)})));
  options.push_back(course_option(request->course_file));
  options.push_back(gpu_option(request->gpu_file));
  options.push_back({"--json", "", "Print the results as JSON", &request->json});
  options.push_back(jobs_option(request->jobs));
  options.push_back({"--skip-code", "N", "Exit with N if nothing is started, as CTest needs",
                     &request->skip_code});
  return {"check", "Check your answers", options,
          [request](const Course& course) { return run_check(course, *request); }};
}

}  // namespace gpulab
