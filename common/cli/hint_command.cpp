#include <fmt/core.h>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

int run_hint(const Course& course, const std::string& selector) {
  const Exercise& exercise = course.select_one(selector);
  const std::size_t total = exercise.hints.size();
  const std::size_t shown = std::min(hints_seen(course, exercise) + 1, total);
  const Style style(stdout);
  for (std::size_t index = 0; index < shown; ++index) {
    fmt::print("{}\n  {}\n\n", style(Tone::strong, fmt::format("Hint {} of {}", index + 1, total)),
               join(wrap(exercise.hints[index], prose_width), "\n  "));
  }
  record_hints_seen(course, exercise, shown);
  if (shown < total) {
    fmt::print("Still stuck? Run the command again for the next one.\n");
  } else {
    fmt::print("That is all of them. The lab's handout is {}.\n",
               os::display_path(course.handout_path(exercise)));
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
