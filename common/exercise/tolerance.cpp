#include "exercise/tolerance.hpp"

#include <cmath>

namespace gpulab {

double rounding_error(double magnitude, double roundings) {
  // A whole unit in the last place, not half of one, because `mad` may truncate.
  constexpr double unit = std::numeric_limits<float>::epsilon();
  constexpr double smallest = std::numeric_limits<float>::min();
  return roundings * (unit * std::abs(magnitude) + smallest);
}

Estimate pixel_level(double level) { return {std::round(level), 1}; }

}  // namespace gpulab
