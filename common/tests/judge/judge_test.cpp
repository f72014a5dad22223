#include "judge/judge.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "check/timing/task.hpp"
#include "course/source/signature.hpp"
#include "judge/findings.hpp"
#include "judge/patterns.hpp"
#include "judge/value_table.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

// The judge is pure, so these tests make up what the workers saw.

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T>
Outcome outcome_with(const std::vector<T>& first_buffer) {
  Outcome outcome;
  outcome.buffers = {to_bytes(first_buffer.data(), first_buffer.size() * sizeof(T))};
  outcome.store_lines = {{"out", 1}};
  return outcome;
}

/// The pattern when cell i should hold i and holds `actual(i)`.
std::string pattern_of(const Range& range, uint cells, Layout layout,
                       const std::function<uint(uint)>& actual) {
  std::vector<uint> values(cells);
  std::iota(values.begin(), values.end(), 0);
  Trial trial({}, Random(0));
  trial.expect(trial.output<uint>(cells, layout), values);
  trial.launch(range, {});
  std::transform(values.begin(), values.end(), values.begin(), actual);
  const Outcome outcome = outcome_with(values);
  return name_pattern({first_mismatch(trial, outcome).value()});
}

TEST(Patterns, EachIsNamedAndNoiseIsNot) {
  const Range line = cover(20, 8);
  const Range plane = cover_2d(20, 18);
  EXPECT_THAT(pattern_of(line, 20, {}, [](uint i) { return i < 16 ? i : 0; }),
              HasSubstr("Only the last group"));
  EXPECT_THAT(pattern_of(line, 20, {}, [](uint i) { return i % 8; }),
              HasSubstr("first group is right"));
  EXPECT_THAT(pattern_of(line, 20, {}, [](uint i) { return i + 1; }),
              HasSubstr("one cell too early"));
  EXPECT_THAT(pattern_of(line, 20, {}, [](uint i) { return i % 8 == 0 ? 0 : i - 1; }),
              HasSubstr("one cell too late"));
  EXPECT_THAT(pattern_of(plane, 360, {20}, [](uint i) { return i % 18 * 20 + i / 18; }),
              HasSubstr("transposed"));
  EXPECT_THAT(pattern_of(plane, 360, {20}, [](uint i) { return i < 20 || i % 20 == 0 ? 999 : i; }),
              HasSubstr("Only the border"));
  EXPECT_EQ(pattern_of(plane, 360, {20}, [](uint i) { return i * 7 + 3; }), "");
}

TEST(Comparing, NaNNeverPassesForANumberNorPoisonForNaN) {
  Trial trial({}, Random(0));
  trial.expect(trial.output<float>(4),
               std::vector<Estimate>{{1, 1e30}, {NAN, 0}, {NAN, 0}, {INFINITY, 0}});
  const auto wrong_cells = [&](const Outcome& outcome) {
    return Comparison(trial, trial.expectations()[0], outcome).wrong_cells();
  };
  EXPECT_THAT(wrong_cells(outcome_with(std::vector{NAN, NAN, 0.0F, INFINITY})), ElementsAre(0, 2));
  EXPECT_THAT(wrong_cells({}), ElementsAre(0, 1, 2, 3));
}

class Judging : public testing::Test {
 protected:
  /// A worker on which every case came out right.
  [[nodiscard]] Observation flawless() const {
    Observation seen;
    seen.build = Build{true, "", kind_of(exercise)->signatures(), {}};
    for (std::size_t index = 0; index < cases.cases.size(); ++index) {
      const std::vector<double>& values = cases.cases[index].trial.expectations()[0].values;
      seen.outcomes[index] = outcome_with(std::vector<uint>(values.begin(), values.end()));
    }
    return seen;
  }

  Result verdict(const Observation* simulator, const Observation* device) const {
    return award(exercise, judge({kind, source, cases, simulator, device}));
  }

  // In order of size, the cases have n = 4, 6, 16, 19, 256 (the budget's) and 70000.
  Exercise exercise = increment_exercise();
  Conventions kind{exercise};
  CaseSet cases = kind_of(exercise)->cases(1);
  Source source = make_source("increment.cl", "line one\nline two\n", {});
  Observation simulator = flawless();
  Observation device = flawless();
};

TEST_F(Judging, PointsAreSixtyTwentyTwentyOrSharedOut) {
  const Result full = verdict(&simulator, &device);
  EXPECT_EQ(full.status, Status::passed);
  EXPECT_THAT((std::array{full.output.earned, full.safety.earned, full.efficiency.earned}),
              ElementsAre(6, 2, 2));
  EXPECT_EQ(full.second_opinion, Opinion::agreed);
  EXPECT_EQ(verdict(&simulator, nullptr).points().earned, 10);
  exercise.budget.reset();
  const Result blank = award(exercise, {});
  EXPECT_THAT((std::array{blank.output.possible, blank.safety.possible, blank.efficiency.possible}),
              ElementsAre(7.5, 2.5, 0));
}

TEST_F(Judging, ADeviceThatContradictsTheSimulatorIsOverruled) {
  Observation refusing = flawless();
  refusing.build->succeeded = false;
  refusing.outcomes.clear();
  Observation hanging = flawless();
  hanging.outcomes.clear();
  hanging.ending = Observation::Ending::out_of_time;
  hanging.interrupted_case = 0;
  device.outcomes[1].buffers[0][20] ^= 0x10U;
  for (const Observation* faulty : {&refusing, &hanging, &device}) {
    EXPECT_EQ(verdict(&simulator, faulty).status, Status::passed);
    EXPECT_THAT(verdicts(verdict(&simulator, faulty)), ElementsAre("note device-overruled 0"));
    EXPECT_EQ(verdict(&simulator, faulty).second_opinion, Opinion::disagreed);
  }
}

TEST_F(Judging, TheSimulatorDecidesTheLargeCaseToo) {
  device.outcomes[5].buffers[0][20] ^= 0x10U;
  EXPECT_EQ(verdict(&simulator, &device).points().earned, 10);
  EXPECT_EQ(verdict(&device, nullptr).points().earned, 4);
}

TEST_F(Judging, ACaseThatTheSimulatorGaveUpIsTheDevicesOrFollowsTheOthers) {
  simulator.outcomes.erase(5);
  simulator.given_up = {5};
  EXPECT_THAT(verdicts(verdict(&simulator, &device)), testing::IsEmpty());
  EXPECT_EQ(verdict(&simulator, nullptr).points().earned, 10);
  EXPECT_THAT(verdicts(verdict(&simulator, nullptr)), ElementsAre("note not-checked 0"));
  device.outcomes[5].buffers[0][20] ^= 0x10U;
  EXPECT_EQ(verdict(&simulator, &device).points().earned, 4);

  // A device that is wrong where the simulator is right decides nothing.
  device.outcomes[1].buffers[0][20] ^= 0x10U;
  EXPECT_EQ(verdict(&simulator, &device).points().earned, 10);
  EXPECT_EQ(verdict(&device, nullptr).points().earned, 2);
  simulator.outcomes[1].buffers[0][20] ^= 0x10U;
  EXPECT_EQ(verdict(&simulator, nullptr).points().earned, 2);
}

TEST_F(Judging, WithEveryCaseGivenUpOnlyADeviceGivesAMark) {
  simulator.outcomes.clear();
  simulator.given_up = {0, 1, 2, 3, 4, 5};
  EXPECT_EQ(verdict(&simulator, nullptr).status, Status::unchecked);
  EXPECT_EQ(verdict(&simulator, &device).status, Status::passed);
}

TEST_F(Judging, OneWrongCellCostsItsGroupAndBothOtherParts) {
  simulator.outcomes[1].buffers[0][20] ^= 0x10U;
  device.outcomes[1].buffers[0][20] ^= 0x10U;
  const Result result = verdict(&simulator, &device);
  EXPECT_EQ(result.points().earned, 4);
  ASSERT_THAT(verdicts(result), ElementsAre("error wrong-output 1"));
  EXPECT_EQ(result.findings[0].title, "1 of 6 cells in out is wrong");
  EXPECT_EQ(result.findings[0].seen_with, "n = 6 in groups of 4");
  EXPECT_THAT(result.findings[0].table,
              ElementsAre(HasSubstr("index"), HasSubstr("in "), HasSubstr("expected"),
                          testing::MatchesRegex("actual( +[0-9]+){5} +\\[[0-9]+\\]")));
}

TEST_F(Judging, ASimulatorsWrongValueAloneCostsNothing) {
  simulator.outcomes[0].buffers[0][0] ^= 1U;
  const Result result = verdict(&simulator, &device);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_EQ(result.second_opinion, Opinion::disagreed);
  EXPECT_THAT(verdicts(result), ElementsAre("note simulator-overruled 0"));
  EXPECT_THAT(format_second_opinion(verdict(&simulator, nullptr), result, {}),
              testing::AllOf(HasSubstr("The device changes the mark"), HasSubstr("10/10")));
}

TEST_F(Judging, TheBetterMarkIsOneMachinesAndNoMixOfBoth) {
  simulator.outcomes[0].buffers[0][0] ^= 1U;
  device.outcomes[1].buffers[0][0] ^= 1U;
  const Result result = verdict(&simulator, &device);
  EXPECT_EQ(result.points().earned, 4);
  EXPECT_EQ(result.second_opinion, Opinion::disagreed);
}

TEST_F(Judging, ABadFormatKeepsAKernelOffTheDeviceAndCostsNothing) {
  EXPECT_TRUE(bench::may_be_timed(verdict(&simulator, nullptr)));
  EXPECT_TRUE(verdict(&simulator, nullptr).safe_for_device);
  simulator.build.value().features.push_back({Feature::Kind::bad_format, "a value is missing", 1});
  EXPECT_FALSE(needs_device({kind, source, cases, &simulator}));
  const Result result = verdict(&simulator, nullptr);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_FALSE(bench::may_be_timed(result));
  EXPECT_FALSE(result.safe_for_device);
}

TEST_F(Judging, UndefinedBehaviourKeepsAKernelOffTheDevice) {
  EXPECT_TRUE(needs_device({kind, source, cases, &simulator}));
  for (const auto undefined :
       {Fault::Kind::out_of_bounds, Fault::Kind::endless_loop, Fault::Kind::misaligned,
        Fault::Kind::divergent_barrier, Fault::Kind::undefined_value, Fault::Kind::bad_event,
        Fault::Kind::race, Fault::Kind::uninitialised}) {
    Fault fault;
    fault.kind = undefined;
    simulator.outcomes[1].faults = {fault};
    EXPECT_FALSE(needs_device({kind, source, cases, &simulator}));
  }
  EXPECT_EQ(verdict(&simulator, nullptr).points().earned, 6);
}

TEST_F(Judging, ABreakdownIsNeverAMark) {
  Observation broken = flawless();
  broken.ending = Observation::Ending::broke_down;
  for (const Result& result :
       {verdict(&broken, nullptr), verdict(&broken, &device), verdict(nullptr, &broken)}) {
    EXPECT_EQ(result.status, Status::unchecked);
    EXPECT_THAT(verdicts(result), ElementsAre("note not-checked 0"));
    EXPECT_THAT(
        check_report({}, {result}),
        testing::AllOf(HasSubstr("\"score\": null"), testing::Not(HasSubstr("\"score\": 0"))));
  }
  const Result simulated = verdict(&simulator, &broken);
  EXPECT_EQ(simulated.status, Status::passed);
  EXPECT_EQ(simulated.second_opinion, Opinion::failed);
}

TEST_F(Judging, WithoutASimulatorOnlyTheOutputIsMarked) {
  const Result result = verdict(nullptr, &device);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_EQ(result.points().possible, 6);
  EXPECT_EQ(result.findings.at(0).title, "safety and efficiency were not checked");
}

TEST(CompilerLogs, EachDriversFormGivesTheLine) {
  for (const char* log :
       {"input.cl:2:5: error: expected ';'\n  x\n  ^\n", "error: /a b/c:d/t.cl:2:5: expected ';'",
        "error: /t.cl:2:5 <Spelling=/h.h:9:1>: expected ';'", "<kernel>:2:5: error: expected ';'",
        "Compilation started\n1:2:5: error: expected ';'"}) {
    const std::vector<Finding> findings = compiler_findings({false, log, {}, {}});
    ASSERT_EQ(findings.size(), 1U) << log;
    EXPECT_EQ(findings[0].line, 2) << log;
    EXPECT_EQ(findings[0].title, "expected ';'");
  }
}

}  // namespace
}  // namespace gpulab::test
