#pragma once

#include <string>

namespace gpulab {

/// "1.25 s", "12.5 ms" or "125 µs".
std::string time_text(double seconds);

}  // namespace gpulab
