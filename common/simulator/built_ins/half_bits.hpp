#pragma once

#include <cstdint>

// A single `half`, for pixels and for printing, where no warp is at hand.
namespace gpulab::simulator {

float float_of_half_bits(std::uint16_t bits);
/// Rounds to the nearest.
std::uint16_t half_bits_of_float(float value);

}  // namespace gpulab::simulator
