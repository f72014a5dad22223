#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "check/timing/time_marks.hpp"
#include "report/timing/report.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Made-up turns of a worker, on two sets of data whose one output is their one input plus 1.
class TimedTurns : public testing::Test {
 protected:
  TimedTurns() {
    for (const uint value : {10U, 20U}) {
      Trial& trial = trials_.emplace_back(Case{}, Random(0));
      trial.input(std::vector{value});
      trial.expect(trial.output<uint>(1), std::vector{value + 1});
    }
  }

  /// With no output, the worker says that nothing changed since the set's last turn.
  static Outcome turn(std::size_t set, std::optional<uint> output, std::uint64_t seconds = 1) {
    Outcome outcome;
    outcome.run = set;
    outcome.buffers = {{}, output ? to_bytes(&*output, sizeof(uint)) : Bytes{}};
    outcome.nanoseconds = seconds * 1'000'000'000;
    return outcome;
  }

  std::string verdict_on(std::vector<Outcome> turns) {
    const bench::Timing timing = bench::verify_turns(trials_, std::move(turns));
    EXPECT_EQ(timing.seconds.empty(), timing.failure.has_value());
    return timing.failure ? std::string(name_of(timing.failure->code)) : "timed";
  }

  std::vector<Trial> trials_;
};

TEST_F(TimedTurns, TheWarmUpDoesNotCount) {
  const bench::Timing timing = bench::verify_turns(
      trials_, {turn(0, 11, 100), turn(1, 21, 7), turn(0, {}, 2), turn(1, {}, 3)});
  EXPECT_DOUBLE_EQ(timing.median(), 3);
  EXPECT_DOUBLE_EQ(timing.fastest(), 2);
}

TEST_F(TimedTurns, EveryTurnIsVerified) {
  EXPECT_EQ(verdict_on({turn(0, 11), turn(1, 11)}), "wrong-output");
  EXPECT_EQ(verdict_on({turn(0, 11), turn(1, {})}), "unwritten-output");
  EXPECT_EQ(verdict_on({turn(0, 11), turn(1, 21), turn(0, 12), turn(1, {})}), "wrong-output");
  Outcome tampering = turn(1, 21);
  tampering.buffers[0] = tampering.buffers[1];
  EXPECT_EQ(verdict_on({turn(0, 11), tampering}), "input-modified");
  Outcome stray = turn(1, 21);
  stray.faults.emplace_back();
  EXPECT_EQ(verdict_on({turn(0, 11), stray}), "out-of-bounds");
  EXPECT_EQ(verdict_on({turn(0, 11)}), "not-checked");
  EXPECT_EQ(verdict_on({turn(0, 11), turn(2, 21)}), "not-checked");
}

TEST(TimedTask, EachRunStartsFromTheSameMemory) {
  Exercise exercise = increment_exercise();
  exercise.benchmark = Benchmark{};
  const bench::Task task(exercise, 1000, 1);
  // It goes wrong where it finds the output of an earlier run.
  const Source source =
      make_source("increment.cl",
                  increment_answer("if (i < n) out[i] = in[i] + 1 + (out[i] == in[i] + 1);"), {});
  const bench::Timing timing = task.time(source, {cpu_settings().device, WorkerLimits{}.device});
  EXPECT_FALSE(timing.failure);
  EXPECT_FALSE(timing.seconds.empty());
  EXPECT_EQ(task.workload().bytes, 8000);
}

TEST(TimedTask, ARightKernelThatPoclVectorisesWronglyIsTimed) {
  const Course course = Course::built_in();
  const bench::Task task(course.select_one("fast_neighbours"), 100, 1);
  const Source source =
      course.load(course.root() / "solutions/11-speed/right/fast_neighbours.private-arrays.cl");
  EXPECT_FALSE(task.time(source, {cpu_settings().device, WorkerLimits{}.device}).failure);
}

TEST(TimedTask, SizesSuitTheDevice) {
  Exercise exercise = increment_exercise();
  DeviceInfo device;
  device.type = DeviceInfo::Type::gpu;
  device.global_bytes = std::size_t{1} << 20U;
  EXPECT_EQ(bench::size_for(exercise, device, 0), 0U);
  EXPECT_THROW(bench::size_for(exercise, device, 5), std::runtime_error);
  exercise.benchmark =
      Benchmark{.size = 1U << 17U, .large_size = 1U << 18U, .largest_size = 1U << 19U};
  EXPECT_EQ(bench::size_for(exercise, device, 0), 1U << 15U);
  EXPECT_THROW(bench::size_for(exercise, device, 1U << 16U), std::runtime_error);
  device.global_bytes = std::size_t{80} << 30U;
  EXPECT_EQ(bench::size_for(exercise, device, 0), 1U << 18U);
  EXPECT_THROW(bench::size_for(exercise, device, 1U << 20U), std::runtime_error);
}

TEST(TimedTask, EveryBenchmarkLaysOutAndItsPlainVersionIsRight) {
  const Course course = Course::built_in();
  int plain_versions = 0;
  for (const Exercise& exercise : course.exercises()) {
    if (exercise.benchmark) {
      const bench::Task task(exercise, 37, 1);
      EXPECT_GT(task.workload().bytes, 0) << exercise.name;
      EXPECT_EQ(task.time_plain_version().has_value(), exercise.benchmark->on_one_core != nullptr);
      plain_versions += exercise.benchmark->on_one_core != nullptr ? 1 : 0;
    }
  }
  EXPECT_GT(plain_versions, 0);
}

TEST(BenchReport, ShowsGivenTimesAgainstTheLowerRoof) {
  using Kind = bench::Entry::Kind;
  bench::Report report{"a device", {100e9, {{Arithmetic::floating, 200e9}}}};
  report.contests.push_back(
      {"one",
       5,
       "n = 5",
       {1e9, 8e9, Arithmetic::floating},
       {{.kind = Kind::answer, .label = "<mine>", .origin = "a.cl", .timing = {{0.08}}},
        {.kind = Kind::one_core, .label = "one CPU core", .origin = "C++", .timing = {{2.0}}}}});
  const auto table = bench::table_of(report.contests[0], report.roofs);
  EXPECT_THAT(table.at(1), ElementsAre("<mine>", "80 ms", "12.5", "100", "50.0%", "25.0×"));
  EXPECT_THAT(table.at(3), ElementsAre("copy rate", "10 ms", "100", "", "", ""));

  const auto json = nlohmann::json::parse(bench::report_json(report));
  EXPECT_DOUBLE_EQ(json["exercises"][0]["entries"][0]["roof_share"].get<double>(), 0.5);
  const std::string page = bench::report_page(report);
  EXPECT_THAT(page, HasSubstr("<title>&lt;mine&gt;: 100 Gflop/s</title></circle>"));
  EXPECT_THAT(page, testing::Not(HasSubstr("<mine>")));
}

TEST(BenchReport, SaysThatACpuIsNoGuideToAGpu) {
  bench::Contest contest;
  EXPECT_THAT(bench::gpu_remarks(contest), testing::IsEmpty());
  contest.on_cpu = true;
  contest.handout_on_cpus = "labs/11-speed/README.md";
  EXPECT_THAT(bench::gpu_remarks(contest),
              ElementsAre(HasSubstr("\"The same on a CPU\" in labs/11")));
  EXPECT_THAT(os::read_file(Course::built_in().root() / contest.handout_on_cpus),
              HasSubstr(fmt::format("# {}\n", bench::section_on_cpus)));
}

class SpeedPoints : public testing::Test {
 protected:
  Result marked(const bench::Timing& answer, const bench::Timing& reference = {{1.0}}) {
    const Verdict checked{.state = Verdict::State::marked, .shares = {1, 1, 1}};
    Scheme scheme;
    scheme.speed = {"any", {exercise_.name}, 40, 2, 8};
    return award(exercise_, bench::with_times(checked, answer, reference), scheme);
  }

  Exercise exercise_ = increment_exercise();
};

TEST_F(SpeedPoints, FollowTheRatioOfTheFastestRuns) {
  for (const auto& [seconds, points] : {std::pair{0.5, 10.0}, {2, 10}, {4, 8}, {8, 6}, {90, 6}}) {
    const Result result = marked({{seconds, 1000}});
    EXPECT_DOUBLE_EQ(result.points().earned, points);
    EXPECT_DOUBLE_EQ(result.points().possible, 10);
    EXPECT_EQ(result.status, points == 10 ? Status::passed : Status::partial);
  }
  EXPECT_THAT(verdicts(marked({{4.0}})), ElementsAre("error too-slow 0"));
}

TEST_F(SpeedPoints, OnlyTheAnswersOwnFailureCostsThem) {
  const bench::Timing wrong{.failure = Finding{.code = Code::wrong_output}};
  EXPECT_DOUBLE_EQ(marked(wrong).points().earned, 6);
  EXPECT_EQ(marked(wrong).status, Status::partial);
  EXPECT_EQ(marked(bench::breakdown("no driver")).status, Status::unchecked);
  EXPECT_EQ(marked({{1.0}}, wrong).status, Status::unchecked);
}

class BenchCommand : public testing::Test {
 protected:
  ScratchTree tree_;
};

TEST_F(BenchCommand, TimesOnlyWhatIsRightAndSafe) {
  const os::Path calibration = "kernels/calibration.cl";
  tree_.write(calibration, os::read_file(Course::built_in().root() / calibration));
  const auto version = [&](const char* name, const char* guard) {
    return tree_.write(
        name,
        fmt::format(
            "kernel void vector_add(global const float* a, global const float* b, global float* c, "
            "uint n) {{\n size_t i = get_global_id(0); if ({}) c[i] = a[i] + b[i]; }}",
            guard));
  };
  const os::ProcessResult run =
      tree_.run({"bench", "vector_add", "--size", "4321", "--json", "--file",
                 version("right.cl", "i < n"), "--file", version("unsafe.cl", "true"), "--file",
                 version("unlucky.cl", "i < n && n != 4321")});
  ASSERT_EQ(run.code, 1) << run.errors;
  const auto report = nlohmann::json::parse(run.output);
  std::vector<std::string> entries;
  for (const auto& entry : report["exercises"][0]["entries"]) {
    entries.push_back(entry["label"].get<std::string>() + " " +
                      (entry.contains("seconds") ? entry["status"] : entry["findings"][0]["code"])
                          .get<std::string>());
  }
  EXPECT_THAT(entries, ElementsAre("right.cl timed", "unsafe.cl out-of-bounds",
                                   "unlucky.cl unwritten-output", "one CPU core timed"));
  EXPECT_EQ(report["exercises"][0]["entries"][0]["estimate"]["case"], "a size of 4321");
  EXPECT_FALSE(report["exercises"][0]["entries"][1].contains("estimate"));
  EXPECT_TRUE(report["roofs"].contains("copy") && report["roofs"].contains("float"));
}

TEST_F(BenchCommand, SaysWhatItCannotTime) {
  EXPECT_THAT(tree_.run({"bench", "10"}).errors, HasSubstr("bench times kernels"));
  EXPECT_THAT(tree_.run({"bench", "matmul", "--size", "99999"}).errors, HasSubstr("of up to"));
  const os::ProcessResult all = tree_.run({"bench"});
  EXPECT_EQ(all.code, 1);
  EXPECT_THAT(all.output, HasSubstr("saxpy  not timed: it is not started"));
  EXPECT_THAT(all.output, testing::Not(HasSubstr("host_")));
}

}  // namespace
}  // namespace gpulab::test
