#pragma once

#include "cli/command.hpp"

namespace gpulab {

Command grade_command();
Command gradescope_command();
Command handout_command();
Command new_command();
Command verify_command();

}  // namespace gpulab
