#include "base/text/duration.hpp"

#include <fmt/core.h>

namespace gpulab {

std::string time_text(double seconds) {
  return seconds >= 0.9995      ? fmt::format("{:.2f} s", seconds)
         : seconds >= 0.9995e-3 ? fmt::format("{:.3g} ms", seconds * 1e3)
                                : fmt::format("{:.3g} µs", seconds * 1e6);
}

}  // namespace gpulab
