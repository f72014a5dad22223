#pragma once

#include <string>
#include <vector>

namespace gpulab::simulator {

/// Clang's words for those options of clBuildProgram that change what a source means. The others
/// only allow a compiler more. The language is never later than OpenCL C 1.2.
std::vector<std::string> clang_options(const std::string& build_options);

/// Whether they ask for a later language.
bool asks_for_later_language(const std::string& build_options);

}  // namespace gpulab::simulator
