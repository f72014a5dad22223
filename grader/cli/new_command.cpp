#include <fmt/core.h>

#include <memory>

#include "cli/options.hpp"
#include "course/installation.hpp"
#include "grader/authoring/scaffold.hpp"
#include "grader/cli/instructor_commands.hpp"

namespace gpulab {
namespace {

struct NewRequest {
  std::string lab;
  std::string name;
  std::string course_file;
};

int run_new(const Course& course, const NewRequest& request) {
  for (const ScaffoldedFile& file : scaffold_exercise(course, request.lab, request.name)) {
    fmt::print("{:<9} {}\n", file.extended ? "Added to" : "Wrote", os::display_path(file.path));
  }
  fmt::print(
      "\nIt works as it is. {} shows how to make it your own.\n"
      "Next: {} verify {} --all-mutants{}\n",
      os::display_path(own_kit() / "docs/writing-an-exercise.md"),
      is_installed_kit(course) ? "gpulab" : "./gpulab", request.name,
      labs_option_for(course.own_folder()));
  return exit_passed;
}

}  // namespace

Command new_command() {
  const auto request = std::make_shared<NewRequest>();
  return {
      "new",
      "Start an exercise of your own",
      {{"LAB", "", "A lab (07, reduce, 07-reduce), or NN-topic for a new one", &request->lab, true},
       {"EXERCISE", "NAME", "Its name, in small letters, digits and underscores", &request->name,
        true},
       own_labs_course_option(request->course_file)},
      [request](const Course& course) { return run_new(course, *request); },
      Needs::room_for_labs};
}

}  // namespace gpulab
