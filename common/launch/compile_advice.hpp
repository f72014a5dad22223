#pragma once

#include <string>

#include "judge/result.hpp"
#include "source/source.hpp"

namespace gpulab::launch {

/// What to do about an error of the C++ compiler in a file with launch code.
std::string compile_advice(const Source& source, const Finding& error);

}  // namespace gpulab::launch
