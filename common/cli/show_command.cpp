#include <fmt/core.h>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"
#include "report/terms.hpp"

namespace gpulab {
namespace {

/// The terms are written for a handout, where they have bold text and code.
std::string without_markdown(const std::string& terms) {
  return replace_all(replace_all(terms, "**", ""), "`", "");
}

int run_show(const Course& course, const std::vector<std::string>& selectors,
             const std::string& course_file) {
  std::vector<std::string> entries;
  const Scheme scheme = read_course_file(course, course_file);
  const Selection selection = course.select(selectors);
  if (selection.size() == 1) {
    require_definition(*selection.front());
  }
  for (const Exercise* exercise : selection) {
    entries.push_back(
        fmt::format("{}: {}\n\n{}\n\n{}\n", Style(stdout)(Tone::strong, exercise->name),
                    exercise->title, join(exercise->kernels, "\n"),
                    join(wrap(without_markdown(terms_of(*exercise, scheme)), prose_width), "\n")));
  }
  fmt::print("{}", join(entries, "\n"));
  return exit_passed;
}

}  // namespace

Command show_command() {
  const auto selectors = std::make_shared<std::vector<std::string>>();
  const auto course_file = std::make_shared<std::string>();
  return {"show",
          "Show an exercise's signature, points and budget",
          {selectors_option(*selectors), course_option(*course_file)},
          [selectors, course_file](const Course& course) {
            return run_show(course, *selectors, *course_file);
          }};
}

}  // namespace gpulab
