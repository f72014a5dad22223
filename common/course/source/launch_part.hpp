#pragma once

#include <string_view>
#include <vector>

#include "course/source/source.hpp"

// An answer with launch code keeps it under #ifdef __cplusplus or #ifndef __OPENCL_VERSION__.

namespace gpulab {

/// For each token, whether only the C++ compiler sees it.
std::vector<bool> launch_code_mask(const std::vector<Token>& tokens);

/// The first line of the launch code that has the word, or 0.
int launch_code_line(const Source& source, std::string_view word);

}  // namespace gpulab
