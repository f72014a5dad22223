#pragma once

#include <string_view>

// The files of assets/, which the build puts into the program.

namespace gpulab {

std::string_view page_style();
std::string_view page_script();

}  // namespace gpulab
