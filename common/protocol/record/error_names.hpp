#pragma once

#include <string>

namespace gpulab::host {

/// "CL_INVALID_VALUE", or "error -40" for a code that the kit has no name for.
std::string error_name(int error);
/// The usual cause, or nothing.
std::string advice_on_error(int error);

}  // namespace gpulab::host
