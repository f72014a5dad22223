#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "check/timing/calibrate.hpp"
#include "check/timing/forecast.hpp"
#include "estimate/growth.hpp"
#include "report/estimate_text.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::estimating {
namespace {

using testing::HasSubstr;
using testing::Not;

Activity busy_with(Effort effort, double amount, double groups = 1000) {
  Activity activity{"k", 1, groups, 256};
  activity.by_line[7][effort] = amount;
  return activity;
}

TEST(TimeEstimate, NamesWhatBoundsItAndWhere) {
  const Gpu gpu = shipped_gpu();
  for (const auto& [effort, bound] : {std::pair{Effort::memory_write, Bound::memory},
                                      {Effort::division, Bound::arithmetic},
                                      {Effort::local_pass, Bound::local_memory},
                                      {Effort::queued_atomic, Bound::atomics}}) {
    const TimeEstimate estimate = estimate_time(busy_with(effort, 1e9), gpu);
    EXPECT_EQ(estimate.bound, bound);
    EXPECT_EQ(estimate.line, 7);
    EXPECT_NEAR(estimate.seconds / gpu.prices[effort], 1, 0.01);
  }
  EXPECT_EQ(estimate_time(busy_with(Effort::integer, 1), gpu).bound, Bound::launches);
  EXPECT_EQ(bound_text(estimate_time(busy_with(Effort::memory_write, 1e9), gpu)),
            "bound by memory (mostly writes on line 7)");
}

TEST(TimeEstimate, LocalMemoryLeavesRoomForFewerGroups) {
  Activity waiting = busy_with(Effort::integer, 1, 1e5);
  waiting.chains[Effort::memory_wait] = 1e8;
  const TimeEstimate full = estimate_time(waiting, shipped_gpu());
  waiting.local_bytes = 48 << 10U;
  const TimeEstimate half = estimate_time(waiting, shipped_gpu());
  EXPECT_EQ(full.bound, Bound::latency);
  EXPECT_EQ(full.occupancy, 1);
  EXPECT_EQ(half.occupancy, 0.5);
  EXPECT_NEAR(half.seconds / full.seconds, 2, 0.01);
}

TEST(TimeEstimate, TimesHaveTwoDigits) {
  EXPECT_EQ(rough_time_text(0.0003249), "about 0.32 ms");
  EXPECT_EQ(rough_time_text(0.0000996), "about 0.1 ms");
  EXPECT_EQ(rough_time_text(0.00000412), "about 4.1 µs");
  EXPECT_EQ(rough_time_text(123), "about 120 s");
}

TEST(Growth, FollowsThePowerOfTheSize) {
  const auto grown = [](double smaller, double larger) {
    return Growth{10}.apply(busy_with(Effort::integer, smaller, 4),
                            busy_with(Effort::integer, larger, 8));
  };
  EXPECT_EQ(grown(100, 200).groups, 80);
  EXPECT_EQ(grown(100, 200).total()[Effort::integer], 2000);
  EXPECT_EQ(grown(100, 400).total()[Effort::integer], 40000);
  EXPECT_EQ(grown(100, 800).total()[Effort::integer], 800000);
  EXPECT_EQ(grown(100, 110).total()[Effort::integer], 110);
}

TEST(Growth, AChainGrowsNoFasterThanItsInstructions) {
  Activity smaller = busy_with(Effort::integer, 100, 4);
  Activity larger = busy_with(Effort::integer, 400, 8);
  smaller.longest_chains[Effort::integer] = 10;
  larger.longest_chains[Effort::integer] = 20;
  larger.longest_chains[Effort::far_wait] = 3;
  EXPECT_EQ(Growth{10}.apply(smaller, larger).longest_chains[Effort::far_wait], 30);
}

TEST(GpuFile, AFaultIsNamedWithItsLine) {
  const ScratchTree tree;
  const auto complaint = [&](const std::string& text) -> std::string {
    try {
      return choose_gpu(Course::built_in(), tree.write("gpu.toml", text)).name;
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  const auto with = [](const char* from, const char* to) {
    return replace_all(shipped_gpu_file, from, to);
  };
  EXPECT_EQ(complaint("\xEF\xBB\xBF" + with("\n", "\r\n")), shipped_gpu().name);
  EXPECT_THAT(complaint(with("compute_units = ", "compute_units = -")),
              HasSubstr("gpu.toml:4: compute_units takes a number"));
  EXPECT_THAT(complaint(with("\ndivision", "\ndivison")), HasSubstr("Did you mean division?"));
  EXPECT_THAT(complaint(with("\nlaunch", "\n#")), HasSubstr("needs launch"));
  EXPECT_THAT(complaint(with("format = 1", "format = 2")), HasSubstr("a later gpulab"));
  EXPECT_THAT(complaint(""), HasSubstr("needs a name"));
}

TEST(GpuFile, TheKitsOwnHasTheEstimateOfEachSolution) {
  const Gpu gpu = shipped_gpu();
  const std::map<std::string, double> fresh = bench::estimate_solutions(Course::built_in(), gpu);
  for (const auto& [name, seconds] : gpu.solutions) {
    ASSERT_TRUE(fresh.contains(name)) << name;
    EXPECT_NEAR(fresh.at(name) / seconds, 1, 0.05) << name << ": see docs/estimate.md";
  }
  EXPECT_TRUE(gpu.solutions.contains("vector_add"));
}

TEST(EstimateCommands, ShowItOnlyForARightAnswer) {
  const ScratchTree tree;
  const auto check = [&](const std::string& answer, std::vector<std::string> words = {}) {
    tree.write("labs/00-first-steps/vector_add.cl", answer);
    words.insert(words.begin(), {"check", "vector_add", "--device", "none"});
    return tree.run(words);
  };
  EXPECT_THAT(check(replace_all(right_vector_add, "] + ", "] - ")).output,
              Not(HasSubstr("Estimate")));
  // This tree has no solutions.
  EXPECT_THAT(replace_all(check(right_vector_add).output, "\n  ", " "),
              testing::ContainsRegex("Estimate: about [0-9.]+ ms on the NVIDIA H100[^.]* bound by "
                                     "memory.* The solution takes about"));
  const os::Path page = tree.root() / "page.html";
  tree.write(".gpulab/own.gpu.toml", replace_all(shipped_gpu_file, "NVIDIA", "<own>"));
  ASSERT_EQ(tree.run({"explain", "vector_add", "--device", "none", "--output", page}).code, 0);
  EXPECT_THAT(os::read_file(page), HasSubstr("ms on the &lt;own&gt; H100"));

  const os::ProcessResult without = check(right_vector_add, {"--gpu", tree.write("bad.toml", "?")});
  EXPECT_EQ(without.code, 0);
  EXPECT_THAT(without.errors, HasSubstr("bad.toml:1: this is not TOML"));
}

}  // namespace
}  // namespace gpulab::test::estimating
