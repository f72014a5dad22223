#include "check/timing/calibrate.hpp"

#include <gmock/gmock.h>

#include "course/source/signature.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::calibration {
namespace {

using bench::EffortProbe;
using bench::Probe;
using testing::HasSubstr;

constexpr uint small_memory = 1U << 22U;

Outcome simulated(const Probe& probe) {
  const Trial trial = probe.trial();
  Job job{os::read_file(Course::built_in().root() / "kernels/probes.cl"),
          {},
          {{.lent = &trial.plan(), .cache_bytes = small_memory / 16}}};
  job.kernels = {parse_signature(
      "kernel void " + probe.kernel +
      "(global uint* data, uint mask, uint rounds, uint stride, local uint* spare)")};
  Observation seen = run_on_simulator(job, WorkerLimits{}.simulator);
  EXPECT_EQ(seen.outcomes.size(), 1U) << probe.kernel << (seen.build ? seen.build->log : "");
  return seen.outcomes[0];
}

TEST(Probes, AreSafeAndMakeTheEffortsThatTheyClaim) {
  for (EffortProbe one : bench::price_probes(1, small_memory)) {
    SCOPED_TRACE(key_of(one.effort));
    one.probe.groups = 2;
    one.probe.rounds = std::min(one.probe.rounds, 16U);
    const Outcome outcome = simulated(one.probe);
    EXPECT_FALSE(shows_undefined_behaviour(outcome));
    // These addresses come from a hash and not from memory, so the simulator sees plain reads.
    const Effort counted = one.effort == Effort::scattered_piece ? Effort::memory_read : one.effort;
    const double claimed = 16.0 * one.probe.rounds * one.per_round;
    // A compiler merges atomics on one cell only if it can see that, and here it cannot.
    const double expected = one.effort == Effort::queued_atomic ? claimed / 32 : claimed;
    EXPECT_NEAR(outcome.activities.at(0).total()[counted] / expected, 1, 0.12);
  }
  for (EffortProbe one : bench::delay_probes(small_memory)) {
    one.probe.rounds = 64;
    EXPECT_FALSE(shows_undefined_behaviour(simulated(one.probe))) << one.probe.kernel;
  }
}

TEST(Probes, RunOnADevice) {
  const bench::Track track{cpu_settings().device, WorkerLimits{}.device};
  EXPECT_GT(bench::timer_on(Course::built_in(), track)({"floats"}), 0);
}

TEST(Calibration, FindsTheNumbersOfAMadeUpGpuAndTheyOutliveItsFile) {
  const DeviceInfo device{0, DeviceInfo::Type::gpu, "A \"card\"", "", "", 10};
  const auto time = [](const Probe& probe) {
    constexpr double launch = 2000;
    const double warp_rounds = probe.groups * (probe.group_items / 32.0) * probe.rounds;
    if (probe.kernel == "nothing") {
      return launch + (probe.groups == 1 ? 0 : 3.0 * probe.groups);
    }
    if (probe.kernel == "chase") {
      const uint at_once =
          10 * std::min({16U, 1536 / probe.group_items, 100'000 / probe.local_bytes});
      return launch + 500.0 * probe.rounds * groups_for(probe.groups, at_once);
    }
    if (probe.kernel == "sector_reads") {
      return launch + 64 * warp_rounds * (probe.bytes <= 8U << 20U ? 0.02 : 0.1);
    }
    return launch + warp_rounds * 1.6;
  };
  const ScratchTree tree;
  const os::Path file = tree.write("card.toml", gpu_file_text(bench::calibrate(device, time)));
  const Gpu gpu = choose_gpu(Course::built_in(), file);
  EXPECT_EQ(gpu.name, device.name);
  EXPECT_EQ(gpu.launch, 2000);
  EXPECT_EQ(gpu.group_start, 3);
  EXPECT_EQ(gpu.prices[Effort::floating], 0.1);
  EXPECT_EQ(gpu.prices[Effort::memory_read], 0.2);
  EXPECT_EQ(gpu.delays[Effort::memory_wait], 500);
  EXPECT_EQ(gpu.cache_bytes, 8U << 20U);
  EXPECT_EQ(gpu.groups_per_unit, 16);
  EXPECT_EQ(gpu.items_per_unit, 1536);
  EXPECT_NEAR(gpu.local_bytes_per_unit, 100'000, 8192);
}

TEST(Calibration, IsRefusedWhereItMakesNoSense) {
  const ScratchTree tree;
  EXPECT_THAT(tree.run({"bench", "--calibrate", "--device", "cpu"}).errors,
              HasSubstr("measures a GPU"));
  EXPECT_THAT(tree.run({"bench", "--calibrate", "saxpy"}).errors, HasSubstr("times no exercise"));
  const os::Path notes = tree.write("notes.toml", "mine");
  EXPECT_THAT(tree.run({"bench", "--calibrate", "--gpu", notes}).errors,
              HasSubstr("would replace"));
  EXPECT_EQ(os::read_file(notes), "mine");
}

}  // namespace
}  // namespace gpulab::test::calibration
