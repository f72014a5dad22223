#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gpulab {

/// Seeded numbers that are the same with every compiler, which <random>'s distributions are not.
/// Draw in separate statements: the order in which a call's arguments are evaluated is not fixed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// An independent stream, so that one more draw in one case changes no other case.
  [[nodiscard]] Random fork(std::string_view label) const;

  std::uint32_t bits();
  /// Both ends are included.
  std::uint32_t between(std::uint32_t low, std::uint32_t high);
  float real(float low, float high);
  /// The first prime from a random point of the interval upwards.
  std::uint32_t prime_near(std::uint32_t low, std::uint32_t high);
  /// The numbers from 0 to count - 1, shuffled.
  std::vector<std::uint32_t> permutation(std::uint32_t count);

 private:
  std::uint64_t state_;
};

/// FNV-1a. It tells texts apart, and is no defence against forgery.
std::uint64_t fingerprint(std::string_view text);

}  // namespace gpulab
