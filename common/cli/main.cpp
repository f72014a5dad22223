// The program of the students' tree.

#include "cli/student_commands.hpp"

int main(int count, char** arguments) {
  return gpulab::run_program(count, arguments, gpulab::student_commands());
}
