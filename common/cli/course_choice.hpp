#pragma once

#include "cli/command.hpp"

// Which course a command works on.

namespace gpulab {

/// Gives the option --labs to each command that names exercises or labs.
std::vector<Command> with_labs_option(std::vector<Command> commands);

/// The tree that the command needs, with the instructor's own labs if --labs, the course file or
/// GPULAB_LABS names a folder. Notes go to standard error.
Course course_for(const Command& command);

/// " --labs DIR" for a command that the user is told to run, or nothing if it needs none.
std::string labs_option_for(const os::Path& own_folder);

}  // namespace gpulab
