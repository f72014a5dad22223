#pragma once

#include "cli/command.hpp"

namespace gpulab {

/// `gpulab --complete WORD...`, which completion.bash calls with the words up to the cursor. Prints
/// what the last may become, one to a line. Returns `exit_not_passed` if it may be a file's name.
int print_completions(std::vector<std::string> words, const std::vector<Command>& commands);

}  // namespace gpulab
