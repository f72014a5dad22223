#pragma once

#include <string>

namespace gpulab {

std::string quoted_for_shell(const std::string& word);
/// The same for a command that a person reads: a plain word stays as it is.
std::string shell_word(const std::string& word);

}  // namespace gpulab
