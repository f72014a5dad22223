#pragma once

#include <string_view>

// Both know only words of small letters, digits and underscores, and so no macro such as FLT_MAX.

namespace gpulab {

/// Whether a namespace of this name would not compile, or would hide a library's.
bool is_reserved_in_cpp(std::string_view word);

/// Whether the word is a keyword, a type or a built-in function of OpenCL C 1.2.
bool is_reserved_in_opencl(std::string_view word);

}  // namespace gpulab
