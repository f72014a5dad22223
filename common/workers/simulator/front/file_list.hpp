#pragma once

#include <vector>

#include "protocol/sanitize/unit.hpp"
#include "workers/simulator/front/clang.hpp"

namespace gpulab::simulator {

/// Adds each file that the preprocessor reads to `files`, and has Clang number the lines through
/// all of them, whatever a #line says.
void list_files(clang::Preprocessor& preprocessor, std::vector<sanitize::ListedFile>& files);

}  // namespace gpulab::simulator
