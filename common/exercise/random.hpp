#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gpulab {

/// The seed of a check that names none, and of every budget's data.
constexpr std::uint64_t default_seed = 1;

/// Seeded numbers that are the same with every compiler, which <random>'s distributions are not.
/// Draw in separate statements: the order in which a call's arguments are evaluated is not fixed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// An independent stream, so that one more draw in one case changes no other case.
  [[nodiscard]] Random fork(std::string_view label) const;

  std::uint32_t bits() {
    state_ += 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(mix(state_) >> 32U);
  }

  /// Both ends are included.
  std::uint32_t between(std::uint32_t low, std::uint32_t high) {
    const std::uint64_t choices = std::uint64_t{high} - low + 1;
    return low + static_cast<std::uint32_t>((bits() * choices) >> 32U);
  }

  float real(float low, float high) {
    // The product is exact in a double, so fusing it with the sum cannot change the result.
    const double fraction = static_cast<double>(bits() >> 8U) / (1U << 24U);
    return static_cast<float>(low + fraction * (high - low));
  }

  /// The first prime from a random point of the interval upwards.
  std::uint32_t prime_near(std::uint32_t low, std::uint32_t high);
  /// The numbers from 0 to count - 1, shuffled.
  std::vector<std::uint32_t> permutation(std::uint32_t count);

 private:
  /// The output function of SplitMix64.
  static std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

/// FNV-1a. It tells texts apart, and is no defence against forgery.
std::uint64_t fingerprint(std::string_view text);

}  // namespace gpulab
