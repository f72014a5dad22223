// The program of the instructor's tree.

#include "cli/student_commands.hpp"
#include "grader/cli/instructor_commands.hpp"

int main(int count, char** arguments) {
  std::vector<gpulab::Command> commands = gpulab::student_commands();
  commands.push_back(gpulab::handout_command());
  commands.push_back(gpulab::grade_command());
  commands.push_back(gpulab::gradescope_command());
  commands.push_back(gpulab::new_command());
  commands.push_back(gpulab::verify_command());
  return gpulab::run_program(count, arguments, commands);
}
