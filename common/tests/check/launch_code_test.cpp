#include "check/launch/schedule.hpp"

#include <gmock/gmock.h>

#include "course/source/launch_part.hpp"
#include "report/explain/page.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Copies 8 values for a GPU and 12 for a CPU.
Exercise copy_exercise() {
  return {.kernels = {"void answer(Queue& queue, Buffer in, Buffer out, uint n)"},
          .cases =
              [](Random& /*random*/) {
                return std::vector<CaseGroup>{{"GPU", {{.n = 8, .target = {true, 2}}}},
                                              {"CPU", {{.n = 12, .target = {false, 3}}}}};
              },
          .prepare =
              [](Trial& trial) {
                const std::vector<uint> values = trial.values<uint>(trial.shape().n);
                const BufferId in = trial.input(values);
                const BufferId out = trial.output<uint>(values.size());
                trial.call({in, out, trial.shape().n});
                trial.expect(out, values);
              },
          .sample = {.n = 4},
          .has_launch_code = true,
          .name = "answer"};
}

/// The function stands on line 2, its body on line 3, and the kernel on line 6.
Source launching(const std::string& body) {
  return make_source("answer.cl",
                     "#ifdef __cplusplus\n" + copy_exercise().kernels.front() + " {\n" + body +
                         "\n}\n#else\nkernel void copy(global const uint* from, global uint* to) "
                         "{ to[get_global_id(0)] = from[get_global_id(0)]; }\n#endif\n",
                     {});
}

Result check_launching(const std::string& body) {
  return Checker(cpu_settings()).check(copy_exercise(), launching(body));
}

void expect_refusal(const std::string& body, const std::string& verdict, const std::string& words) {
  const Result result = check_launching(body);
  EXPECT_EQ(result.status, Status::failed) << body;
  EXPECT_EQ(result.points().earned, 0) << body;
  ASSERT_THAT(verdicts(result), testing::Contains(verdict)) << format_result(result);
  EXPECT_THAT(result.findings.front().title, HasSubstr(words));
}

TEST(LaunchCode, PlansFromSizesAloneForTheDeviceThatItIsGiven) {
  const Exercise exercise = copy_exercise();
  const Source source = launching(
      "Buffer spare = queue.scratch(n);\n"
      "queue.launch(\"copy\", queue.compute_units, queue.is_gpu ? 256 : 1, spare, max(n, 7));");
  const uint n = 1000;
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const Trial trial = kind->prepare({.n = n, .target = {true, 132}});
  const Planner planner = kind->planner(source);
  const Plan plan = planner({&trial}, std::nullopt).rewrites.at(0)(trial.plan());
  ASSERT_EQ(plan.buffers.size(), 3U);
  EXPECT_EQ(plan.buffers[2].bytes.size(), 4 * n);
  const Step& step = plan.steps.at(0);
  EXPECT_EQ(step.line, 4);
  EXPECT_EQ(step.range.global[0], 132U * 256);
  EXPECT_EQ(step.arguments.at(0).buffer, 2U);
  EXPECT_EQ(value_at(step.arguments.at(1).value, Element::u32, 0), n);
  EXPECT_EQ(
      planner({&trial}, Target{false, 2}).rewrites.at(0)(trial.plan()).steps.at(0).range.global[0],
      2U);
}

TEST(LaunchCode, WhatDoesNotCompileIsToldOnItsLine) {
  expect_refusal("queue.launch(\"copy\", groups, 1, in, out);", "error build-error 3", "groups");
  expect_refusal("queue.launch(\"copy\", n, 1, in, 0.5f);", "error build-error 3",
                 "a Buffer or an integer");
  expect_refusal("uint helper(); helper();", "error build-error 3", "never defined");
  const Result result =
      Checker(cpu_settings())
          .check(copy_exercise(), make_source("answer.cl", "void answer(Queue&, Buffer) {}", {}));
  EXPECT_EQ(result.findings.at(0).code, Code::signature);
}

TEST(LaunchCode, AdviceOnACompileErrorFitsItsCause) {
  const auto advice = [](const std::string& body) {
    return check_launching(body).findings.at(0).explanation;
  };
  EXPECT_THAT(advice("uint local = 64; uint groups = ceil(n / 64.0) * local;"),
              testing::AllOf(HasSubstr("no standard library"), HasSubstr("(n + size - 1) / size"),
                             testing::Not(HasSubstr("#else"))));
  EXPECT_THAT(advice("} kernel void stray(global uint* out) {"), HasSubstr("#else"));
  EXPECT_THAT(advice("uint bits = popcount(n);"), HasSubstr("runs on the host"));
  EXPECT_THAT(advice("uint groups = grops;"), testing::EndsWith("everything except the kernels."));
  EXPECT_THAT(advice("uint groups = ;"), testing::EndsWith("everything except the kernels."));
}

TEST(LaunchCode, AnEarlyEndIsToldOnItsLine) {
  expect_refusal("*(volatile int*)nullptr = 1;", "error crash 3", "crashed");
  EXPECT_EQ(check_launching("answer(queue, in, out, n);").findings.at(0).code, Code::crash);
  expect_refusal("throw 1;", "error crash 3", "throws");
  expect_refusal("__builtin_exit(0);", "error crash 3", "ends the whole program");
  expect_refusal("for (volatile uint i = n; i > 0;) {}", "error timeout 3", "processor time");
  expect_refusal("for (;;) printf(\"%9000u\", n);", "error crash 2", "printed more");
}

TEST(LaunchCode, RequestsBeyondTheLimitsAreRefused) {
  const std::string misuse = "error api-misuse 3";
  expect_refusal("", "error api-misuse 2", "launches nothing");
  expect_refusal("queue.scratch(n - 9);", misuse, "4294967295 uints");
  expect_refusal("for (;;) queue.scratch(1);", misuse, "more than 1000 scratch");
  expect_refusal("for (;;) queue.launch(\"copy\", n, 1, in, out);", misuse, "1000 launches");
  expect_refusal("queue.launch(\"copy\", 1, 257, in, out);", misuse, "groups of 257");
  expect_refusal("queue.launch(\"copy\", n / 64, 64, in, out);", misuse, "0 groups");
  expect_refusal("queue.launch(\"copy\", 1LL << 56, 256, in, out);", misuse, "are allowed");
  expect_refusal("queue.launch(\"copy\", n, 1, in, Buffer());", misuse, "refers to no memory");
}

TEST(LaunchCode, ADamagedRequestStaysWithinItsBounds) {
  launch::Request request{launch::Request::launch, -5, 1, 1, ~0U, {}, {}};
  std::fill(std::begin(request.name), std::end(request.name), 'x');
  launch::Schedule schedule;
  EXPECT_FALSE(launch::grant(request, {}, schedule));
  EXPECT_EQ(schedule.steps.at(0).arguments.size(), launch::most_arguments);
  EXPECT_EQ(schedule.steps.at(0).kernel.size(), launch::longest_name);
  EXPECT_EQ(schedule.steps.at(0).line, 0);
}

TEST(LaunchCode, IsFoundUnderAnySpellingOfItsCondition) {
  for (const char* text : {"#ifndef __cplusplus\nword\n#else\n#if 1\n#else\n#endif\nword\n#endif",
                           "word\n#if !defined(__cplusplus)\n#endif\n\n\n#if __cplusplus\nword"}) {
    EXPECT_EQ(launch_code_line(make_source("a.cl", text, {}), "word"), 7) << text;
  }
}

TEST(LaunchedKernels, ALaunchMustFitAKernel) {
  const std::string misuse = "error api-misuse 3";
  expect_refusal("queue.launch(\"cpoy\", n, 1, in, out);", misuse, "no kernel named");
  expect_refusal("queue.launch(\"copy\", n, 1, in, out); queue.launch(\"copy\", n, 1, in);", misuse,
                 "launched with 1 argument");
  expect_refusal("queue.launch(\"copy\", n, 1, in, n);", misuse, "is an integer");
}

TEST(LaunchedKernels, ARightAnswerMayPrintAndUseDoubles) {
  const Result result = check_launching(
      "printf(\"%g\\n\", n * 0.5); Buffer spare = queue.scratch(n);"
      "queue.launch(\"copy\", n, 1, in, spare); queue.launch(\"copy\", 1, n, spare, out);");
  EXPECT_EQ(result.status, Status::passed);
  ASSERT_THAT(verdicts(result), ElementsAre("note printed 3"));
  EXPECT_THAT(result.findings[0].table, ElementsAre("4", "6"));
}

TEST(LaunchedKernels, NeedNoDeviceAndThePreviewHasTheLaunchCodesFindings) {
  const Exercise exercise = copy_exercise();
  const Source source = launching("printf(\"planned\"); queue.launch(\"copy\", n, 1, in, out);");
  EXPECT_EQ(Checker(deviceless_settings()).check(exercise, source).status, Status::passed);
  Result preview;
  const Result result =
      Checker(cpu_settings()).check(exercise, source, Pace::eager, [&](const Result& early) {
        preview = early;
      });
  EXPECT_THAT(verdicts(preview), ElementsAre("note printed 3"));
  EXPECT_EQ(result.second_opinion, Opinion::agreed);
}

TEST(LaunchedKernels, ScratchStaysUnsetUntilALaunchWritesIt) {
  const Result result = check_launching(
      "Buffer spare = queue.scratch(n);\nqueue.launch(\"copy\", 8, 1, in, spare);\n"
      "queue.launch(\"copy\", 1, n, spare, out);");
  ASSERT_THAT(verdicts(result), ElementsAre("error uninitialised 8"));
  const Finding& finding = result.findings[0];
  EXPECT_THAT(finding.title, HasSubstr("from[8]"));
  EXPECT_THAT(finding.explanation, HasSubstr("scratch from line 3"));
  EXPECT_EQ(finding.seen_with,
            "n = 12, planned for a pretend CPU of 3 compute units; launch 2 of 2, from line 5: "
            "copy in 1 group of 12");
  EXPECT_EQ(result.output.earned, result.output.possible / 2);
}

TEST(LaunchedKernels, AnOutputThatNoLaunchGetsIsNamed) {
  expect_refusal("queue.launch(\"copy\", n, 1, in, queue.scratch(n));", "error unwritten-output 2",
                 "cells in out");
}

TEST(LaunchedKernels, ExplainDrawsEachLaunchOfTheSample) {
  Checker checker(cpu_settings());
  const Exercise exercise = copy_exercise();
  const Source source = launching(
      "queue.launch(\"copy\", n, 1, queue.scratch(n), out); queue.launch(\"copy\", 2, 2, in, "
      "out);");
  EXPECT_THAT(explanation_page(checker.explain(exercise, source)),
              HasSubstr("from line 3, in 2 groups of 2; n = 4, planned for a pretend GPU"));
}

}  // namespace
}  // namespace gpulab::test
