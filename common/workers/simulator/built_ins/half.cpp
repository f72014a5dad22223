#include "workers/simulator/built_ins/half.hpp"

#include <algorithm>
#include <cmath>

namespace gpulab::simulator {

std::uint16_t half_from_double(double value, Rounding rounding) {
  constexpr std::uint64_t infinity = 0x7c00;
  const bool negative = std::signbit(value);
  const auto with_sign = [&](std::uint64_t size) {
    return static_cast<std::uint16_t>(negative ? size | 0x8000 : size);
  };
  if (!std::isfinite(value)) {
    return with_sign(std::isnan(value) ? infinity | 0x200 : infinity);
  }
  if (value == 0) {
    return with_sign(0);
  }
  // Every value beyond these two limits rounds as the limit does.
  const std::uint64_t bits = to_word(std::clamp(std::fabs(value), 0x1p-26, 65535.0));
  const int exponent = static_cast<int>(bits >> 52) - 1023;
  const int half_exponent = std::max(exponent, -14);
  const int dropped = 42 + half_exponent - exponent;
  const std::uint64_t leading_one = std::uint64_t{1} << 52;
  std::uint64_t digits = leading_one | (bits & (leading_one - 1));
  const std::uint64_t unit = std::uint64_t{1} << dropped;
  if (rounding == Rounding::to_nearest_even) {
    digits += unit / 2 - 1 + (digits >> dropped & 1);
  } else if (rounding == (negative ? Rounding::downward : Rounding::upward)) {
    digits += unit - 1;
  }
  // The leading one and any carry run on into the exponent, up to infinity.
  return with_sign((static_cast<std::uint64_t>(half_exponent + 14) << 10) + (digits >> dropped));
}

}  // namespace gpulab::simulator
