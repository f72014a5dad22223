#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

std::string standing_column(const Standing& standing, bool has_points, const Style& style) {
  const auto column = [&](Tone tone, const std::string& text) {
    return style(tone, fmt::format("{:<13}", text));
  };
  switch (standing.state) {
    case Standing::State::missing:
      return column(Tone::bad, "missing");
    case Standing::State::not_started:
      return column(Tone::faint, "not started");
    case Standing::State::edited:
      return column(Tone::doubtful, "to be checked");
    case Standing::State::failing:
      return column(Tone::doubtful, has_points ? points_text(*standing.points) : "not passed");
    default:
      return column(Tone::good, has_points ? points_text(*standing.points) + " passed" : "passed");
  }
}

int run_list(const Course& course, const std::vector<std::string>& selectors) {
  const Style style(stdout);
  const Selection selection = course.select(selectors);
  std::size_t name_width = 0;
  for (const Exercise* exercise : selection) {
    name_width = std::max(name_width, exercise->name.size());
  }

  std::string lab;
  for (const Exercise* exercise : selection) {
    if (exercise->lab != lab) {
      lab = exercise->lab;
      fmt::print("{}\n", style(Tone::strong, lab));
    }
    fmt::print("  {:<{}}  {}  {}{}\n", exercise->name, name_width,
               standing_column(standing_of(course, *exercise), !exercise->is_warm_up, style),
               exercise->title, exercise->is_warm_up ? style(Tone::faint, " (optional)") : "");
  }

  const auto [passed, all] = tally_of(course, selection);
  fmt::print("\n{} of {} passed.{}\n", passed, all,
             all < selection.size() ? " Warm-ups are not counted." : "");
  if (const Exercise* next = next_exercise(course, selection)) {
    fmt::print("Next: {}\n  read   {}\n  edit   {}\n  check  gpulab check {}\n",
               style(Tone::strong, next->name), os::display_path(course.handout_path(*next)),
               os::display_path(course.stub_path(*next)), next->name);
  }
  return exit_passed;
}

}  // namespace

Command list_command() {
  const auto selectors = std::make_shared<std::vector<std::string>>();
  return {"list",
          "Show your progress and the next exercise",
          {selectors_option(*selectors)},
          [selectors](const Course& course) { return run_list(course, *selectors); },
          Needs::handout};
}

}  // namespace gpulab
