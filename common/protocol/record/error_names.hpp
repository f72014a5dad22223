#pragma once

#include <string>

namespace gpulab::host {

/// "CL_INVALID_VALUE", or the number if OpenCL 1.2 has no name for it.
std::string error_name(int error);
/// The usual cause, or nothing.
std::string advice_on_error(int error);

}  // namespace gpulab::host
