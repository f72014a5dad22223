#include <bit>
#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::classify_floats {

// Zeros, infinities, NaNs, and the largest and smallest normal numbers, each with both signs.
constexpr std::array<uint, 10> special_bits{0x00000000, 0x80000000, 0x7F800000, 0xFF800000,
                                            0x7FC00000, 0xFFC12340, 0x7F7FFFFF, 0xFF7FFFFF,
                                            0x00800000, 0x80800000};

int kind_of(float value) {
  return std::isnan(value) ? 3 : std::isinf(value) ? 2 : value != 0 ? 1 : 0;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto fallback = static_cast<float>(trial.random().between(10, 99));
  auto values = trial.values<float>(4 * n);
  std::vector<int> classes;
  std::vector<float> finite;
  std::vector<uint> fields;
  for (float& value : values) {
    if (const uint choice = trial.random().between(0, 19); choice < special_bits.size()) {
      value = std::bit_cast<float>(special_bits[choice]);
    }
    classes.push_back(kind_of(value));
    finite.push_back(std::isfinite(value) ? value : fallback);
    fields.push_back(std::bit_cast<uint>(value) >> 23U & 0xFFU);
  }

  const BufferId in = trial.input(values, {.lanes = 4});
  const BufferId cleaned = trial.output<float>(4 * n, {.lanes = 4});
  const BufferId kinds = trial.output<int>(4 * n, {.lanes = 4});
  const BufferId exponents = trial.output<uint>(4 * n, {.lanes = 4});
  trial.launch(cover(n, trial.shape().group), {in, cleaned, kinds, exponents, fallback, n});
  trial.expect(cleaned, finite);
  trial.expect(kinds, classes);
  trial.expect(exponents, fields);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Find the infinities and NaNs",
      .kernels = {"kernel void classify_floats(global const float4* in, global float4* cleaned, "
                  "global int4* kinds, global uint4* exponents, float fallback, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 80'000}); },
      .prepare = prepare,
      .sample = {.n = 3, .group = 4},
      .hints = {"Start with cleaned. Which one test is true for exactly the values that stay? Its "
                "result is the mask for select.",
                "For kinds, start with 1 in all lanes. Then use one select for each other kind. A "
                "NaN is not equal to anything, so find it with isnan.",
                "For exponents, take the bits with as_uint4 and shift the exponent field down to "
                "bit 0. The sign bit is then bit 8, so clear it with &."},
      .benchmark = Benchmark{.size = 1U << 20U, .large_size = 1U << 22U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::classify_floats
