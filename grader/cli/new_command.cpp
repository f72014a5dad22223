#include <fmt/core.h>

#include <memory>

#include "grader/authoring/scaffold.hpp"
#include "grader/cli/instructor_commands.hpp"

namespace gpulab {
namespace {

struct NewRequest {
  std::string lab;
  std::string name;
};

int run_new(const Course& course, const NewRequest& request) {
  for (const ScaffoldedFile& file : scaffold_exercise(course, request.lab, request.name)) {
    fmt::print("{:<9} {}\n", file.extended ? "Added to" : "Wrote", os::display_path(file.path));
  }
  fmt::print(
      "\nIt works as it is. docs/writing-an-exercise.md shows how to make it your own.\n"
      "Next: ./gpulab verify {} --all-mutants\n",
      request.name);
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
        true}},
      [request](const Course& course) { return run_new(course, *request); },
      Needs::checkout};
}

}  // namespace gpulab
