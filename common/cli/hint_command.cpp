#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/student_check.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

/// Checks the answer if it has changed since its last check.
std::string present_obstacle(const Course& course, const Exercise& exercise) {
  const Standing standing = standing_of(course, exercise);
  if (!standing.is_started()) {
    return "faults";
  }
  if (!standing.obstacle.empty()) {
    return standing.obstacle;
  }
  Checker checker(RunOptions{.device = exercise.form.has_kernels ? "none" : ""}.settings());
  const ProgressLine progress("Checking " + exercise.name, 1);
  return obstacle_in(
      check_answer(course, checker, exercise, course.stub_path(exercise), Pace::thrifty));
}

struct Advice {
  /// How the answer stands.
  std::string state;
  std::vector<std::string> hints;
};

Advice advice_for(const Exercise& exercise, const std::string& obstacle) {
  const std::vector<Limit> limits =
      exercise.budget ? exercise.budget->limits : std::vector<Limit>{};
  if (obstacle == "serial") {
    Advice advice{"Your answer is right, but it is not parallel.",
                  {"Look at the loop that the check reports. Which of its iterations do not depend "
                   "on each other? Use the ids to give those to different work-items."}};
    const auto span = std::ranges::find(limits, Metric::span, &Limit::metric);
    const std::vector<std::string>& more = span != limits.end() ? span->hints
                                           : limits.empty()     ? exercise.hints
                                                                : limits.front().hints;
    advice.hints.insert(advice.hints.end(), more.begin(), more.end());
    return advice;
  }
  for (const Limit& limit : limits) {
    if (const MetricText& text = text_of(limit.metric); text.key == obstacle) {
      return {fmt::format("Your answer is right and safe, but it takes too many {}.", text.unit),
              limit.hints.empty() ? std::vector{std::string(text.meaning)} : limit.hints};
    }
  }
  return {"", exercise.hints};
}

/// Wraps the sentences, and keeps the indented lines of a skeleton as they are.
std::vector<std::string> lines_of_hint(const std::string& hint) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(hint)) {
    const std::vector<std::string> more =
        line.starts_with(' ') ? std::vector{line} : wrap(line, prose_width);
    lines.insert(lines.end(), more.begin(), more.end());
  }
  return lines;
}

int run_hint(const Course& course, const std::string& selector) {
  const Exercise& exercise = course.select_one(selector);
  if (exercise.origin == Origin::sealed) {
    fmt::print("{} is part of an exam, so it has no hints.\n", exercise.name);
    return exit_passed;
  }
  const std::string obstacle = present_obstacle(course, exercise);
  const std::string handout = os::display_path(course.handout_path(exercise));
  if (obstacle == "none") {
    fmt::print("Your answer to {} has full marks, so it needs no hint.\nThe lab's handout is {}.\n",
               exercise.name, handout);
    return exit_passed;
  }
  const auto [state, hints] = advice_for(exercise, obstacle);
  const std::size_t next = std::min(hints_seen(course, exercise, obstacle) + 1, hints.size());
  record_hints_seen(course, exercise, obstacle, next);
  // In a read-only tree the later hints would otherwise never come.
  const std::size_t shown = hints_seen(course, exercise, obstacle) == next ? next : hints.size();
  const Style style(stdout);
  fmt::print("{}", state.empty() ? "" : state + "\n\n");
  for (std::size_t index = 0; index < shown; ++index) {
    fmt::print("{}\n  {}\n\n",
               style(Tone::strong, fmt::format("Hint {} of {}", index + 1, hints.size())),
               join(lines_of_hint(hints[index]), "\n  "));
  }
  if (shown < hints.size()) {
    fmt::print("Still stuck? Ask again for the next hint.\n");
  } else {
    fmt::print("That was the last hint. The lab's handout is {}.\n", handout);
  }
  return exit_passed;
}

}  // namespace

Command hint_command() {
  const auto selector = std::make_shared<std::string>();
  return {"hint",
          "Show one more hint each time",
          {exercise_option(*selector)},
          [selector](const Course& course) { return run_hint(course, *selector); },
          Needs::handout};
}

}  // namespace gpulab
