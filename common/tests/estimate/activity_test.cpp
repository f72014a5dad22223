#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "course/source/signature.hpp"
#include "run/workers.hpp"
#include "tests/support/kernels.hpp"

// Small kernels beside what an estimate of time must count for them.
namespace gpulab::test::activity {
namespace {

using enum Effort;

/// `in` holds 0, 1, 2 ..., `n` is 8, and both buffers have 16384 cells.
Activity activity_of(const std::string& body, const Range& range = cover(32, 32),
                     std::size_t cache_bytes = 1U << 20U) {
  const std::string signature = "kernel void k(global uint* in, global uint* out, uint n)";
  std::vector<uint> indices(1U << 14U);
  std::iota(indices.begin(), indices.end(), 0);
  Trial trial({}, Random(0));
  trial.launch("k", range, {trial.input(indices), trial.updated(indices), 8U});
  const Job job{fmt::format("{} {{ const uint g = get_global_id(0); {} }}", signature, body),
                {parse_signature(signature)},
                {{.plan = trial.plan(), .cache_bytes = cache_bytes}}};
  return run_on_simulator(job, WorkerLimits{}.simulator).outcomes.at(0).activities.at(0);
}

Efforts efforts_of(const std::string& body) { return activity_of(body).total(); }

TEST(Activity, InstructionsAreCountedByClassAndForAWarp) {
  const Efforts mixed = efforts_of("out[g] = popcount(in[g] / n) + exp(sqrt(in[g] * 2.0f + 1));");
  EXPECT_EQ(mixed[division], 1);
  EXPECT_EQ(mixed[float_division], 1);
  EXPECT_EQ(mixed[transcendental], 1);
  // A popcount and three conversions.
  EXPECT_EQ(mixed[special], 4);
  EXPECT_EQ(efforts_of("out[g] = in[g] % 8 + in[g] / 10;")[division], 0);
  EXPECT_EQ(activity_of("out[g] = g % n;", cover(128, 64)).total()[division], 4);
}

TEST(Activity, WhatACompilerRemovesIsNotCounted) {
  EXPECT_EQ(efforts_of("out[g] = g / n + g / n;")[division], 1);
  EXPECT_EQ(efforts_of("for (uint i = 0; i < n; ++i) out[g] += g / n;")[division], 1);
  EXPECT_EQ(efforts_of("for (uint i = 1; i <= n; ++i) out[g] += g / i;")[division], 8);
  EXPECT_EQ(efforts_of("out[g] = in[g + 64];")[integer], efforts_of("out[g] = in[g];")[integer]);
  // The loop is unrolled, so only its eight shifts and eight XORs are left.
  EXPECT_EQ(
      efforts_of("uint s = g; for (uint i = 0; i < 8; ++i) s ^= s >> 1; out[g] = s;")[integer],
      efforts_of("out[g] = g;")[integer] + 16);
}

TEST(Activity, APrivateArrayCostsOnlyIfAnIndexIsNotKnown) {
  const std::string filled = "uint a[4]; for (uint i = 0; i < 4; ++i) a[i] = g + i;";
  EXPECT_EQ(efforts_of(filled + "out[g] = a[2];")[access], 1);
  EXPECT_EQ(efforts_of(filled + "out[g] = a[g % 4];")[access], 6);
}

TEST(Activity, IdleLanesAreAShareOfTheArithmetic) {
  EXPECT_EQ(efforts_of("out[g] = g * g;")[idle], 0);
  const Efforts one = efforts_of("if (g == 0) for (uint i = 0; i < 99 * n; ++i) out[0] ^= i;");
  EXPECT_NEAR(one[idle] / one.arithmetic(), 31.0 / 32, 0.02);
}

TEST(Activity, ReuseGoesThroughTheCaches) {
  const Efforts twice = efforts_of("out[g] = in[g] + in[31 - g];");
  EXPECT_EQ(twice[read_sector], 4);
  EXPECT_EQ(twice[memory_read], 2);
  EXPECT_EQ(twice[memory_write], 2);

  // Four groups read the same 16 KiB.
  const std::string walk =
      "uint s = 0; for (uint i = g % 32; i < 4096; i += 32) s += in[i];"
      "out[g] = s;";
  const Efforts shared = activity_of(walk, cover(128, 32)).total();
  EXPECT_EQ(shared[read_sector], 4 * 512);
  EXPECT_EQ(shared[memory_read], 256);
  EXPECT_EQ(activity_of(walk, cover(128, 32), 4096).total()[memory_read], 4 * 256);
  EXPECT_EQ(efforts_of("out[32 * g] = g;")[written_line], 32);
}

TEST(Activity, AtomicsQueueOnOneStretchOfMemory) {
  const auto queue = [](const char* cell) {
    return activity_of(fmt::format("atomic_inc(&out[{}]);", cell), cover(256, 64))
        .total()[queued_atomic];
  };
  EXPECT_EQ(queue("in[g] / 9999"), 256);
  EXPECT_EQ(queue("0"), 8);
  EXPECT_EQ(queue("g * 64"), 2);
}

TEST(Activity, AWarpWaitsOnceForLoadsThatDoNotNeedEachOther) {
  EXPECT_EQ(activity_of("out[g] = in[g] + in[g + 512];").chains[memory_wait], 1);
  EXPECT_EQ(activity_of("out[g] = in[in[g] + 512];").chains[memory_wait], 2);
  const Activity tiled = activity_of(
      "local uint t[100]; t[get_local_id(0)] = g; barrier(CLK_LOCAL_MEM_FENCE); out[g] = t[0];",
      cover(192, 64));
  EXPECT_EQ(tiled.local_bytes, 400U);
  EXPECT_EQ(tiled.total()[barrier], 6);
  EXPECT_EQ(tiled.chains[barrier], 3);
  EXPECT_EQ(tiled.longest_chains[barrier], 1);
}

}  // namespace
}  // namespace gpulab::test::activity
