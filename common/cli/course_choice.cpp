#include "cli/course_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/system.hpp"
#include "base/text/shell.hpp"
#include "base/text/unicode.hpp"
#include "course/installation.hpp"
#include "course/scheme.hpp"
#include "loading/loading.hpp"

namespace gpulab {
namespace {

os::Path full_folder_name(const os::Path& folder) {
  const os::Path full = std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
  return full.has_filename() ? full : full.parent_path();
}

os::Path folder_named_for(const Command& command, const Course& course) {
  if (command.labs == nullptr || *command.labs == "none") {
    return {};
  }
  if (!command.labs->empty()) {
    return *command.labs;
  }
  // A students' tree has its exercises already, whatever the instructor's course file says.
  if (!std::filesystem::exists(course.root() / "grader")) {
    return {};
  }
  const auto option = std::ranges::find(command.options, "--course", &Option::name);
  const std::string file =
      option == command.options.end() ? "" : *std::get<std::string*>(option->target);
  const os::Path in_file = file.empty() ? os::Path() : own_folder_in(file);
  return in_file.empty() ? os::Path(os::environment_variable("GPULAB_LABS")) : in_file;
}

os::Path own_folder_for(const Command& command, const Course& course) {
  const os::Path named = folder_named_for(command, course);
  if (named.empty()) {
    return {};
  }
  os::Path folder = full_folder_name(named);
  const auto is_in_kit = [&](const char* part) {
    return os::lies_within(folder, course.root() / part);
  };
  if (std::filesystem::exists(folder / "common/exercise") ||
      folder == full_folder_name(course.root()) ||
      std::ranges::any_of(std::array{"common", "grader", "kernels", "labs", "solutions"},
                          is_in_kit)) {
    throw std::runtime_error(
        fmt::format("{} belongs to a kit or a handout\nYour own labs need a folder of their own.",
                    named.string()));
  }
  if (command.needs != Needs::room_for_labs && !std::filesystem::is_directory(folder / "labs")) {
    throw std::runtime_error(fmt::format(
        "there is no folder {}\nName the folder that holds your labs/ and solutions/, or start "
        "one: gpulab new 12-topic NAME --labs {}",
        (named / "labs").string(), shell_word(named)));
  }
  return folder;
}

}  // namespace

std::vector<Command> with_labs_option(std::vector<Command> commands) {
  for (Command& command : commands) {
    if (std::ranges::any_of(command.options, [](const Option& option) {
          return option.kind() == "SELECTOR" || option.kind() == "EXERCISE" ||
                 option.kind() == "LAB";
        })) {
      command.labs = std::make_shared<std::string>();
      command.options.push_back(
          {"--labs", "DIR", "The folder of an instructor's own labs, or none", command.labs.get()});
    }
  }
  return commands;
}

Course course_for(const Command& command) {
  const bool is_for_authors =
      command.needs == Needs::solutions || command.needs == Needs::room_for_labs;
  if (command.needs == Needs::checkout && !installed_kit().empty()) {
    throw std::runtime_error(
        fmt::format("an installed gpulab has no solutions, no tests and no sources to change\n"
                    "Run ./gpulab {} in a checkout of the kit.",
                    command.name));
  }
  Course course =
      is_for_authors || command.needs == Needs::own_kit ? own_course() : nearest_course();
  const os::Path own_folder = own_folder_for(command, course);
  if (is_for_authors && own_folder.empty() && is_installed_kit(course)) {
    throw std::runtime_error(
        fmt::format("an installed gpulab has no solutions, and its labs cannot be changed\n"
                    "Name a folder for your own labs with --labs DIR, or run ./gpulab {} in a "
                    "checkout of the kit.",
                    command.name));
  }
  if (command.needs == Needs::handout && own_folder.empty()) {
    require_handout(course);
  } else if (command.needs == Needs::handout && is_installed_kit(course)) {
    // Nobody can fill in the installed stubs.
    course = Course(course.root(), {});
  }
  std::vector<std::string> notes = load_definitions(course, own_folder);
  for (const Exercise& exercise : course.exercises()) {
    if (!exercise.fault.empty()) {
      notes.push_back(
          fmt::format("the definition of {0} could not be loaded. To see why: gpulab show {0}{1}",
                      exercise.name, labs_option_for(exercise.own_folder)));
    }
  }
  for (const std::string& note : notes) {
    fmt::print(stderr, "gpulab: note: {}\n", printable(note));
  }
  return course;
}

std::string labs_option_for(const os::Path& own_folder) {
  const std::string preset = os::environment_variable("GPULAB_LABS");
  return own_folder.empty() || (!preset.empty() && full_folder_name(preset) == own_folder)
             ? ""
             : " --labs " + shell_word(os::display_path(own_folder));
}

}  // namespace gpulab
