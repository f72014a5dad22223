#pragma once

#include <string>

#include "course/source/source.hpp"
#include "judge/result.hpp"

namespace gpulab::launch {

/// What to do about an error of the C++ compiler in a file with launch code.
std::string compile_advice(const Source& source, const Finding& error);

}  // namespace gpulab::launch
