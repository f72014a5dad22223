#include "cli/student_check.hpp"

#include <fmt/core.h>

#include "base/text/unicode.hpp"
#include "check/timing/forecast.hpp"
#include "cli/course_choice.hpp"
#include "cli/progress.hpp"
#include "report/estimate_text.hpp"
#include "report/terminal.hpp"

namespace gpulab {

Result with_points_of_tree(const Course& course, const Exercise& exercise, Result result) {
  if (!std::filesystem::exists(course.root() / tree_course_file)) {
    return result;
  }
  Scheme scheme = read_course_file(course, {});
  // Only check marks time.
  scheme.speed = {};
  return award(exercise, std::move(result), scheme);
}

Result check_answer(const Course& course, Checker& checker, const Exercise& exercise,
                    const os::Path& path, Pace pace, const Preview& preview) {
  if (!std::filesystem::exists(path)) {
    Verdict missing = unmarked(exercise, Verdict::State::missing, checker.settings().outputs_only);
    missing.path = os::display_path(path);
    return award(exercise, missing);
  }
  const Source source = course.load(path);
  Result result =
      with_points_of_tree(course, exercise, checker.check(exercise, source, pace, preview));
  if (path == course.stub_path(exercise) && result.only_case.empty() &&
      !os::all_processes_cancelled()) {
    record_check(course, source, result);
  }
  return result;
}

void EarlyReport::show(const Result& preview) {
  shown_ = preview;
  progress_.interject(format_result(preview, Style(stdout)), "Asking the device");
}

std::string EarlyReport::rest_of(const Result& result, std::size_t name_width) const {
  return shown_ ? format_second_opinion(*shown_, result, Style(stdout))
                : format_result(result, Style(stdout), name_width);
}

std::string cost_comparison(const Course& course, const Result& result, bool is_own_answer) {
  const Exercise& exercise = *course.find(result.name);
  if (result.status != Status::passed || result.costs.empty() || !exercise.budget ||
      !result.only_case.empty()) {
    return {};
  }
  const auto row = [](const auto&... cells) {
    return fmt::format("  {:<24} {:>11} {:>18} {:>13}\n", cells...);
  };
  const auto cell = [](std::optional<std::uint64_t> amount) {
    return amount ? std::to_string(*amount) : "-";
  };
  std::string table = "\n" + row("Costs", "this answer", "your earlier best", "the solution");
  for (std::size_t index = 0; index < result.costs.size(); ++index) {
    const MeasuredCost& cost = result.costs[index];
    table += row(text_of(cost.metric).unit, cost.measured,
                 cell(is_own_answer ? earlier_best(course, result.name, cost) : std::nullopt),
                 cell(exercise.budget->limits.at(index).solution));
  }
  return table;
}

std::optional<Forecast> forecast_for(const Course& course, const Result& result,
                                     const os::Path& path, const CheckSettings& settings,
                                     const std::string& gpu_file) {
  const Exercise& exercise = *course.find(result.name);
  if (!exercise.form.has_kernels || !bench::may_be_estimated(result)) {
    return std::nullopt;
  }
  try {
    return bench::Forecaster(course, choose_gpu(course, gpu_file), settings.limits.simulator)
        .compare(exercise, course.load(path));
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "gpulab: there is no estimate of the time: {}\n", printable(error.what()));
    return std::nullopt;
  }
}

std::string forecast_paragraph(const std::optional<Forecast>& forecast) {
  return forecast ? "\n" + indented_prose(forecast_text(*forecast)) : "";
}

std::string next_step(const Course& course, const Result& result) {
  const Exercise& exercise = *course.find(result.name);
  const std::string typed = result.name + labs_option_for(exercise.own_folder);
  if (!result.only_case.empty() && result.status == Status::passed) {
    return fmt::format("Next: gpulab check {} runs all cases, and gives the mark\n", typed);
  }
  switch (result.status) {
    case Status::passed: {
      const Exercise* next = next_exercise(course, course.select({}));
      return next == nullptr ? "That was the last one: every exercise has passed.\n"
                             : fmt::format("Next: {}\n", os::display_path(course.stub_path(*next)));
    }
    case Status::not_started:
      if (exercise.is_repair()) {
        return fmt::format("Next: read {}, run gpulab {} {}, and repair {}\n",
                           os::display_path(course.handout_path(exercise)),
                           result.groups.empty() ? "check" : "explain", typed, result.path);
      }
      return fmt::format("Next: read {}, then fill in {}\n",
                         os::display_path(course.handout_path(exercise)), result.path);
    case Status::missing:
      return fmt::format("Next: put {} back; \"gpulab show {}\" has its signature\n", result.path,
                         typed);
    case Status::unchecked:
      return exercise.fault.empty() ? "Next: gpulab doctor\n"
                                    : fmt::format("Next: gpulab show {}\n", typed);
    default:
      return exercise.origin == Origin::sealed
                 ? fmt::format("Next: gpulab explain {}\n", typed)
                 : fmt::format("Next: gpulab hint {0}, or gpulab explain {0}\n", typed);
  }
}

}  // namespace gpulab
