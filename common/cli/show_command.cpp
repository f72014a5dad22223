#include <fmt/core.h>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"
#include "report/terms.hpp"

namespace gpulab {
namespace {

int run_show(const Course& course, const std::vector<std::string>& selectors) {
  std::vector<std::string> entries;
  for (const Exercise* exercise : course.select(selectors)) {
    entries.push_back(fmt::format(
        "{}: {}\n\n{}\n\n{}\n", Style(stdout)(Tone::strong, exercise->name), exercise->title,
        join(exercise->kernels, "\n"), join(wrap(terms_of(*exercise), prose_width), "\n")));
  }
  fmt::print("{}", join(entries, "\n"));
  return exit_passed;
}

}  // namespace

Command show_command() {
  const auto selectors = std::make_shared<std::vector<std::string>>();
  return {"show",
          "Show an exercise's signature, points and budget",
          {selectors_option(*selectors)},
          [selectors](const Course& course) { return run_show(course, *selectors); }};
}

}  // namespace gpulab
