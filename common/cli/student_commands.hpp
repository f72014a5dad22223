#pragma once

#include "cli/command.hpp"

namespace gpulab {

Command list_command();
Command check_command();
Command watch_command();
Command hint_command();
Command explain_command();
Command trace_command();
Command sanitize_command();
Command run_command();
Command reset_command();
Command bench_command();
Command show_command();
Command submit_command();
Command devices_command();
Command doctor_command();
Command test_command();

inline std::vector<Command> student_commands() {
  return {
      list_command(),  check_command(),  watch_command(),   hint_command(),     explain_command(),
      trace_command(), run_command(),    bench_command(),   sanitize_command(), show_command(),
      reset_command(), submit_command(), devices_command(), doctor_command(),   test_command(),
  };
}

}  // namespace gpulab
