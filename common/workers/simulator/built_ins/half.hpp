#pragma once

#include <cstdint>

#include "workers/simulator/built_ins/built_ins.hpp"

// The 16-bit floating format: a sign, 5 bits of exponent and 10 of fraction.
namespace gpulab::simulator {

[[gnu::always_inline]] inline float float_from_half(std::uint16_t half) {
  const std::uint32_t size = half & 0x7fffU;
  const std::uint32_t sign = (half & 0x8000U) << 16;
  const std::uint32_t subnormal = to_word(static_cast<float>(static_cast<int>(size)) * 0x1p-24F);
  const std::uint32_t exponent_shift = size >= 0x7c00 ? 255 - 31 : 127 - 15;
  return from_word<float>(sign |
                          (size < 0x400 ? subnormal : (size << 13) + (exponent_shift << 23)));
}

std::uint16_t half_from_double(double value, Rounding rounding);

}  // namespace gpulab::simulator
