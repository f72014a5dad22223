#include <gmock/gmock.h>

#include "course/course.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

// Whole checks through real workers.

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* right_body = "if (i < n) out[i] = in[i] + 1;";

class Checking : public testing::Test {
 protected:
  /// Checks a right answer with something added in front.
  static Result with(const std::string& addition, const std::string& helpers = {}) {
    return check_increment(increment_answer(addition + right_body, helpers));
  }
};

TEST_F(Checking, SpellingIsFree) {
  const Result result = check_increment(
      "typedef unsigned int word;\n#define ONE 1u\n"
      "inline word not_clz(word v) { return v + ONE; }  // clz(v), double, 0.5\n"
      "uint unused(uint v) { return clz(v); }\n"
      "__kernel void increment(__global word* restrict a, volatile __global word* const b, const "
      "word count) {\n"
      "  int id = get_global_id(0); if (id >= count) return; b[id] = not_clz(a[id]); }",
      Pace::eager);
  EXPECT_EQ(result.status, Status::passed) << format_result(result);
  EXPECT_THAT(verdicts(result), IsEmpty());
}

TEST_F(Checking, CompilerMessagesPointAtTheLine) {
  EXPECT_THAT(verdicts(with("\n\n int x = ;")), ElementsAre("error build-error 3"));
  EXPECT_THAT(verdicts(with("\n if (n) { local uint late[4]; }")),
              ElementsAre("error build-error 2"));
  EXPECT_THAT(verdicts(with("\n absent(1);", "void absent(int x);")),
              ElementsAre("error build-error 2"));
  EXPECT_THAT(with("work_group_barrier(CLK_LOCAL_MEM_FENCE);").findings.at(0).explanation,
              HasSubstr("OpenCL 2.0"));
  EXPECT_THAT(with("local uint a[4]; clear(a);", "void clear(uint* p) { *p = 0; }")
                  .findings.at(0)
                  .explanation,
              HasSubstr("as in local uint* cells"));
  EXPECT_THAT(verdicts(check_increment(increment_answer("\n uint2 v = (n, 2);"))),
              testing::Contains("warning build-warning 2"));
}

TEST_F(Checking, AWrongSignatureGetsTheExpectedOne) {
  for (const char* answer :
       {"kernel void add_one(global const uint* a, global uint* b, uint n) {}",
        "void increment(global const uint* a, global uint* b, uint n) {}",
        "kernel void increment(global const uint* a, global uint* b) {}",
        "kernel void increment(global const uint4* a, global uint* b, uint n) {}",
        "kernel void increment(local uint* a, global uint* b, uint n) {}",
        "kernel void increment(global const uint* a, global uint* b, ulong n) {}",
        ("kernel __attribute__((reqd_work_group_size(4, 1, 1))) "
         "void increment(global const uint* a, global uint* b, uint n) {}")}) {
    const Result result = check_increment(std::string("\n") + answer);
    EXPECT_THAT(verdicts(result), ElementsAre("error signature 2")) << answer;
    EXPECT_THAT(format_result(result), HasSubstr(increment_exercise().kernels[0]));
    EXPECT_EQ(result.status, Status::failed);
  }
}

TEST_F(Checking, WhatOpenCL12DoesNotPromiseIsNotPortable) {
  for (const auto& [addition, points] : {std::pair{"\n double d = n; d *= d;", 6},
                                         {"\n local uint big[9000]; big[get_local_id(0)] = 1;", 6},
                                         {"\n __asm__(\"nop\");", 0},
                                         {"\n local uint vast[4000000]; vast[i] = 1;", 0},
                                         {"\n uint vast[100000000]; vast[i] = 1;", 0}}) {
    const Result result = with(addition);
    EXPECT_THAT(verdicts(result), ElementsAre("error not-portable 2")) << addition;
    EXPECT_EQ(result.points().earned, points) << addition;
  }
  EXPECT_THAT(verdicts(with("deep(n);", "\nuint deep(uint x) { return x ? deep(x - 1) : 0; }")),
              ElementsAre("error not-portable 2"));
}

TEST_F(Checking, HarmlessSlipsOnlyWarn) {
  const Result result = check_increment(
      "kernel void increment(global const uint* in, global uint* out, int n) {\n"
      "  if (get_global_id(0) == 0 && n == 6) printf(\"n is %d\\033[2J\\n\", n);\n"
      "  int i = get_global_id(0); if (i < n) out[i] = in[i] + (uint)(0.5 * 2); }");
  EXPECT_THAT(verdicts(result),
              ElementsAre("warning signature 1", "warning not-portable 3", "note printed 0"));
  EXPECT_EQ(result.points().earned, 10);
  EXPECT_THAT(result.findings.back().table, ElementsAre("n is 6?[2J"));
}

TEST_F(Checking, AForbiddenBuiltInIsFoundInTheCompiledProgram) {
  for (const char* addition :
       {"\n n += 0 * clz(n);", "\n n += 0 * JOIN(cl, z)(n);", "\n n += 0 * __builtin_clz(n);"}) {
    const Result result = with(addition, "#define JOIN(a, b) a##b\n");
    EXPECT_THAT(verdicts(result), ElementsAre("error forbidden 3")) << addition;
    EXPECT_EQ(result.points().earned, 0);
  }
}

TEST_F(Checking, TheCauseIsToldOnce) {
  const Result early = check_increment(increment_answer(
      "local uint t[64]; size_t l = get_local_id(0); if (i >= n) return; t[l] = in[i];\n"
      "barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[l] + 1 + t[l ^ 1];"));
  EXPECT_THAT(verdicts(early), testing::Contains("error divergent-barrier 2"));
  EXPECT_THAT(verdicts(early), testing::Not(testing::Contains(HasSubstr("uninitialised"))));
  EXPECT_THAT(verdicts(check_increment(increment_answer("out[i] = in[i] + 1;"))),
              ElementsAre("error out-of-bounds 1"));
}

TEST_F(Checking, ARunThatIsTooLongIsToldAfterItsCause) {
  const Result result = check_increment(
      increment_answer("uint sum = 0;\n for (ulong k = 0; k < 1UL << 40; ++k)\n sum += in[k];"),
      Pace::thrifty, deviceless_settings());
  EXPECT_THAT(verdicts(result), ElementsAre("error out-of-bounds 3", "error timeout 2"));
}

TEST_F(Checking, AResultMayNotDependOnTheOrderOfAtomics) {
  const auto drawing_tickets = [](const std::string& source_index) {
    return check_increment(increment_answer(
        "local uint next; size_t first = i - get_local_id(0); if (i == first) next = 0; "
        "barrier(CLK_LOCAL_MEM_FENCE);\n"
        "if (i < n) { size_t place = first + atomic_inc(&next);\n out[place] = in[" +
        source_index + "] + 1; }"));
  };
  EXPECT_THAT(verdicts(drawing_tickets("i")), ElementsAre("error race 2"));
  EXPECT_THAT(verdicts(drawing_tickets("place")), IsEmpty());
}

TEST_F(Checking, AWrongOutputNamesTheLaunchThatLeftIt) {
  const Course course = Course::built_in();
  const Source source = course.load(
      course.root() / "solutions/09-scan-applications/wrong/radix_sort.values-left-behind.cl");
  const Result result = Checker(cpu_settings()).check(course.select_one("radix_sort"), source);
  EXPECT_THAT(result.findings.at(0).seen_with,
              HasSubstr("(after launch 1 of 3); split_pairs ran alone, on right inputs"));
}

TEST_F(Checking, AChangedInputCostsSafety) {
  const Result result =
      check_increment(increment_answer("if (i < n)\n out[i] = ++((global uint*)in)[i];"));
  EXPECT_THAT(verdicts(result), ElementsAre("error input-modified 2"));
  EXPECT_EQ(result.points().earned, 6);
}

TEST_F(Checking, AStrayWriteInTheLargeCaseAloneIsFoundOnItsLine) {
  const Result result = with("if (n > 60000) out[i + ((size_t)n << 28)] = 1;");
  ASSERT_THAT(verdicts(result), ElementsAre("error out-of-bounds 1"));
  EXPECT_EQ(result.findings[0].seen_with, "n = 70000 in groups of 64");
  EXPECT_EQ(result.second_opinion, Opinion::none);
}

TEST_F(Checking, ThePreviewIsTheSimulatorsVerdict) {
  std::vector<Result> previews;
  const auto check = [&](const std::string& body) {
    return Checker(cpu_settings())
        .check(increment_exercise(), make_source("a.cl", increment_answer(body), {}), Pace::eager,
               [&](const Result& preview) { previews.push_back(preview); });
  };
  EXPECT_EQ(check("out[i] = in[i] + 1;").second_opinion, Opinion::none);
  EXPECT_THAT(previews, IsEmpty());
  EXPECT_EQ(check(right_body).second_opinion, Opinion::agreed);
  ASSERT_EQ(previews.size(), 1U);
  EXPECT_EQ(previews[0].status, Status::passed);
  EXPECT_EQ(previews[0].second_opinion, Opinion::none);
}

TEST_F(Checking, TheDeviceRunsTheCodeThatTheSimulatorRan) {
  // With the space, an eager start misses the directive and must be done again.
  for (const auto& [directive, pace] :
       {std::pair{"#ifdef", Pace::thrifty}, {"#ifdef", Pace::eager}, {"# ifdef", Pace::eager}}) {
    const std::string macros =
        std::string(directive) + " __x86_64__\n#define STEP 2\n#else\n#define STEP 1\n#endif\n";
    const Result result =
        check_increment(increment_answer("if (i < n) out[i] = in[i] + STEP;", macros), pace);
    EXPECT_EQ(result.status, Status::passed) << format_result(result);
    EXPECT_EQ(result.second_opinion, Opinion::agreed) << directive;
  }
}

/// The same exercise, with a large case that the simulator may give up.
Exercise heavy_increment() {
  Exercise exercise = increment_exercise();
  exercise.cases = [](Random& /*random*/) {
    return std::vector<CaseGroup>{{"small", {{.n = 6, .group = 4}}},
                                  {"large", {{.n = 20'000'000, .simulated = false}}}};
  };
  return exercise;
}

TEST_F(Checking, ACaseThatIsNotSimulatedMayTakeTooManySteps) {
  Exercise exercise = increment_exercise();
  exercise.cases = [](Random& /*random*/) {
    return std::vector<CaseGroup>{
        {"mixed", {{.n = 5, .group = 4, .simulated = false}, {.n = 6, .group = 4}}}};
  };
  // An optimiser removes the loop, so a device is quick.
  const Source source = make_source(
      "a.cl",
      increment_answer(std::string("for (uint k = 0; n == 5 && k < 4000000000u; ++k) {}") +
                       right_body),
      {});
  const Result result = Checker(cpu_settings()).check(exercise, source);
  EXPECT_EQ(result.status, Status::passed) << format_result(result);
  EXPECT_EQ(result.second_opinion, Opinion::agreed);
}

TEST_F(Checking, ACaseThatIsNotSimulatedMayNeedTooMuchMemory) {
  CheckSettings settings = deviceless_settings();
  settings.limits.simulator.resident_bytes = std::size_t{512} << 20U;
  const Result result = Checker(settings).check(
      heavy_increment(), make_source("a.cl", increment_answer(right_body), {}));
  EXPECT_EQ(result.status, Status::passed);
  ASSERT_THAT(verdicts(result), ElementsAre("note not-checked 0"));
  EXPECT_EQ(result.findings[0].seen_with, "n = 20000000 in groups of 64");
}

Result on_device_alone(const std::string& body, double cpu_seconds = 40) {
  CheckSettings settings = cpu_settings();
  settings.outputs_only = true;
  settings.limits.device.cpu_seconds = cpu_seconds;
  return check_increment(increment_answer(body), Pace::thrifty, settings);
}

TEST(CheckingOutputsOnly, AGuardZoneCatchesAStrayWrite) {
  const Result result = on_device_alone("out[i] = in[i] + 1;");
  EXPECT_THAT(verdicts(result), ElementsAre("error out-of-bounds 0", "note not-checked 0"));
  EXPECT_THAT(result.findings[0].title, HasSubstr("out[6]"));
  EXPECT_EQ(result.points().earned, 2);
}

TEST(CheckingOutputsOnly, ACrashOnTheLargeCaseCostsThatGroup) {
  const Result result =
      on_device_alone(std::string("if (n > 60000) out[i + ((size_t)n << 28)] = 1;") + right_body);
  ASSERT_THAT(verdicts(result), ElementsAre("error crash 0", "note not-checked 0"));
  EXPECT_EQ(result.findings[0].seen_with, "n = 70000 in groups of 64");
  EXPECT_EQ(result.points().earned, 4);
}

TEST(CheckingOutputsOnly, TheDevicesCompilerGivesTheLine) {
  EXPECT_THAT(verdicts(on_device_alone("\n\n out[i] = nothing;")),
              ElementsAre("error build-error 3"));
}

TEST(CheckingOutputsOnly, AnEndlessKernelIsStopped) {
  const Result result = on_device_alone("for (;;) { ((volatile global uint*)out)[0] = 1; }", 5);
  EXPECT_THAT(verdicts(result), testing::Contains("error timeout 0"));
  EXPECT_EQ(result.status, Status::failed);
}

}  // namespace
}  // namespace gpulab::test
