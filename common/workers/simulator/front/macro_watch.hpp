#pragma once

#include "workers/simulator/front/clang.hpp"

namespace gpulab::simulator {

/// Follows the preprocessor. It notes in the build how each #if was decided, and which macros the
/// source relies on that differ between compilers. It gives up on macros that multiply themselves.
void watch_macros(clang::Preprocessor& preprocessor, Build& build, const GiveUp& give_up);

}  // namespace gpulab::simulator
