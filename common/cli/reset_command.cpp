#include <fmt/core.h>

#include <stdexcept>

#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "course/source/signature.hpp"

namespace gpulab {
namespace {

os::Path free_name_beside(const os::Path& answer) {
  os::Path path = answer.string() + ".old";
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path)); ++number) {
    path = fmt::format("{}.old-{}", answer.string(), number);
  }
  return path;
}

int run_reset(const Course& course, const std::string& selector) {
  const Exercise& exercise = course.select_one(selector);
  const os::Path copy = course.stub_copy_path(exercise);
  const os::Path answer = course.stub_path(exercise);
  if (!std::filesystem::is_regular_file(copy) ||
      !is_untouched_stub(course.load(copy).text, exercise)) {
    throw std::runtime_error(fmt::format(
        "{} should hold a copy of the stub, and does not\nNothing was changed. Take {} from a "
        "fresh handout.",
        os::display_path(copy), answer.filename().string()));
  }
  const std::string stub = os::read_file(copy);
  if (std::filesystem::exists(answer)) {
    if (os::read_file(answer) == stub) {
      fmt::print("{} is still the stub.\n", os::display_path(answer));
      return exit_passed;
    }
    const os::Path kept = free_name_beside(answer);
    std::filesystem::copy_file(answer, kept);
    fmt::print("Your answer is kept in {}.\n", os::display_path(kept));
  }
  os::write_file(answer, stub);
  fmt::print("{} is the stub again.\n", os::display_path(answer));
  return exit_passed;
}

}  // namespace

Command reset_command() {
  const auto selector = std::make_shared<std::string>();
  return {"reset",
          "Put an exercise's stub back, and keep your answer beside it",
          {exercise_option(*selector)},
          [selector](const Course& course) { return run_reset(course, *selector); },
          Needs::handout};
}

}  // namespace gpulab
