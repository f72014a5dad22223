#pragma once

#include "cli/course_choice.hpp"
#include "cli/student_commands.hpp"

namespace gpulab {

Command grade_command();
Command gradescope_command();
Command handout_command();
Command new_command();
Command totals_command();
Command verify_command();

inline std::vector<Command> all_commands() {
  std::vector<Command> commands = student_commands();
  commands.insert(commands.end(), {handout_command(), grade_command(), totals_command(),
                                   gradescope_command(), new_command(), verify_command()});
  return with_labs_option(std::move(commands));
}

}  // namespace gpulab
