#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

std::vector<Case> flattened(const std::vector<CaseGroup>& groups) {
  std::vector<Case> cases;
  for (const CaseGroup& group : groups) {
    cases.insert(cases.end(), group.cases.begin(), group.cases.end());
  }
  return cases;
}

TEST(Cases, TheGeneratorIsSplitMix64OnEveryCompiler) {
  // The top halves of its published first outputs for the seed 0.
  Random random(0);
  EXPECT_EQ(random.bits(), 0xE220A839U);
  EXPECT_EQ(random.bits(), 0x6E789E6AU);
  EXPECT_EQ(random.bits(), 0x06C45D18U);
}

TEST(Cases, ASeedFixesSizesAndData) {
  const auto bytes_under = [](std::uint64_t seed) {
    const Exercise exercise = increment_exercise();
    return kind_of(exercise)->cases(seed).cases[1].trial.plan().buffers[1].bytes;
  };
  EXPECT_EQ(bytes_under(5), bytes_under(5));
  EXPECT_NE(bytes_under(5), bytes_under(6));
}

TEST(Cases, LinearCasesProbeEveryEdgeUnderAnySeed) {
  std::set<uint> largest;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    std::set<uint> lengths;
    std::set<uint> groups;
    std::set<Data> kinds;
    for (const Case& shape : flattened(linear_cases(random))) {
      lengths.insert(shape.n);
      groups.insert(shape.group);
      kinds.insert(shape.data);
    }
    EXPECT_THAT(lengths, testing::IsSupersetOf({1U, 2U, 63U, 64U, 65U}));
    EXPECT_THAT(groups, testing::ElementsAre(2, 4, 8, 16, 32, 64, 128, 256));
    EXPECT_EQ(kinds.size(), 6U);
    EXPECT_NEAR(*lengths.rbegin(), 1e6, 2e4);
    largest.insert(*lengths.rbegin());
  }
  EXPECT_GT(largest.size(), 40U);
}

TEST(Cases, NoGridBeyondAPointIsSquare) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    const std::vector<Case> cases = flattened(grid_cases(random));
    ASSERT_GT(cases.size(), 1U);
    for (const Case& shape : cases) {
      EXPECT_TRUE(shape.n != shape.height || shape.n == 1) << shape.n;
    }
  }
}

TEST(Cases, TheSumBoundHoldsInAnyOrderAndCatchesALostTerm) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Trial trial({.data = Data::positive}, Random(seed));
    const std::vector<float> terms = trial.values<float>(100);
    FloatSum bound;
    float shuffled = 0;
    for (const uint index : trial.random().permutation(100)) {
      bound.add(terms[index]);
      shuffled += terms[index];
    }
    const Estimate sum = bound.estimate();
    EXPECT_NEAR(shuffled, sum.value, sum.error);
    EXPECT_GT(*std::min_element(terms.begin(), terms.end()), 2 * sum.error);
  }
}

TEST(Cases, ALaunchThatMisfitsItsSignatureIsReportedByName) {
  Exercise exercise = increment_exercise();
  exercise.kernels = {"kernel void increment(global const float* in, global uint* out, uint n)"};
  EXPECT_THAT([&] { return kind_of(exercise)->cases(1); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(
                  "increment is at fault: the argument for in is no global float")));
}

}  // namespace
}  // namespace gpulab::test
