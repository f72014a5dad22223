#pragma once

#include <string_view>

#include "exercise/exercise.hpp"
#include "protocol/build.hpp"

namespace gpulab {

/// Reads "kernel void name(parameters)". Throws `std::invalid_argument` for anything else.
KernelInfo parse_signature(std::string_view signature);
/// Whether the text is still the exercise's stub: its signatures, a TODO and no code, or else the
/// faulty program that was handed out.
bool is_untouched_stub(std::string_view text, const Exercise& exercise);

}  // namespace gpulab
