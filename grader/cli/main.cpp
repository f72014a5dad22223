// The program of the instructor's tree.

#include "grader/cli/instructor_commands.hpp"

int main(int count, char** arguments) {
  return gpulab::run_program(count, arguments, gpulab::all_commands());
}
