#include <fmt/core.h>
#include <gmock/gmock.h>

#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Checks a right answer with something added in front.
Result with_addition(const std::string& addition, const std::string& helpers = {},
                     const CheckSettings& settings = deviceless_settings()) {
  return check_increment(increment_answer(addition + "if (i < n) out[i] = in[i] + 1;", helpers),
                         Pace::thrifty, settings);
}

/// The text once for each level from 1, with the level and the one below as {0} and {1}.
std::string for_levels(int levels, const char* pattern) {
  std::string text;
  for (int level = 1; level <= levels; ++level) {
    text += fmt::format(fmt::runtime(pattern), level, level - 1);
  }
  return text;
}

TEST(FrontEnd, AMacroThatDiffersBetweenCompilersIsNamed) {
  for (const auto& [test, macro] : {std::pair{"#ifdef __SPIR__", "__SPIR__"},
                                    {"#if !defined(__x86_64__) && 1", "__x86_64__"},
                                    {"#if __NV_CL_C_VERSION < 100", "__NV_CL_C_VERSION"},
                                    {"#if __OPENCL_VERSION__ == 120", "__OPENCL_VERSION__"},
                                    {"#if VERSION", "__clang_major__"}}) {
    const Result result =
        with_addition(fmt::format("\n{}\n#endif\n", test), "#define VERSION __clang_major__\n");
    ASSERT_THAT(verdicts(result), ElementsAre("warning not-portable 3")) << test;
    EXPECT_THAT(result.findings[0].title, HasSubstr(macro));
    EXPECT_EQ(result.status, Status::passed);
  }
  EXPECT_THAT(verdicts(with_addition(
                  "\n#if defined(__OPENCL_VERSION__) && !defined(DEBUG) && FLT_DIG > 1\n#endif\n",
                  "#ifndef __MY_GUARD__\n#define __MY_GUARD__\n#endif\n#ifdef __cplusplus\n#if "
                  "_WIN32\n#endif\n#endif\n")),
              IsEmpty());
}

TEST(FrontEnd, TheDeviceRunsTheCodeThatWasSimulated) {
  const Result result = with_addition(
      "\n#ifndef __SPIR__\n return;\n#elif 0 /* a\n comment */\n return;\n#else\n n += \\\n 0;\n"
      "  # endif // the end\n",
      {}, cpu_settings());
  EXPECT_THAT(verdicts(result), ElementsAre("warning not-portable 2"));
  EXPECT_EQ(result.second_opinion, Opinion::agreed) << format_result(result);
}

TEST(FrontEnd, ABadFormatIsAWarningOnItsLine) {
  for (const char* call :
       {R"(printf("100% done\n");)", R"(printf("%s", n);)", R"(printf("%d");)"}) {
    const Result result = with_addition(std::string("\n if (n == 0) ") + call);
    EXPECT_THAT(verdicts(result), ElementsAre("warning build-warning 2")) << call;
    EXPECT_EQ(result.status, Status::passed);
  }
}

TEST(FrontEnd, PrintingMuchCostsNothing) {
  const Result result = with_addition(R"(if (i < n) printf("%900u\n", in[n - 1 - i]);)");
  EXPECT_THAT(verdicts(result), ElementsAre("note printed 0"));
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_THAT(verdicts(with_addition(R"(for (;;) printf("%900d\n", n);)")),
              ElementsAre("error timeout 1", "note printed 0"));
}

TEST(FrontEnd, MacrosThatMultiplyThemselvesAreStopped) {
  const Result result =
      with_addition("M40 ", "#define M0 ;\n" + for_levels(40, "#define M{0} M{1} M{1}\n"));
  ASSERT_THAT(verdicts(result), ElementsAre("error build-error 42"));
  EXPECT_THAT(result.findings[0].title, HasSubstr("more than a million words"));

  // These grow inside an argument, where only the limit on memory sees them.
  CheckSettings settings = deviceless_settings();
  settings.limits.simulator.resident_bytes = std::size_t{400} << 20U;
  const Result nested = with_addition(for_levels(40, "D(") + ";" + std::string(40, ')'),
                                      "#define D(x) x x\n", settings);
  ASSERT_THAT(verdicts(nested), ElementsAre("error build-error 0"));
  EXPECT_THAT(nested.findings[0].title, HasSubstr("400 MiB of memory"));
}

TEST(FrontEnd, ATreeOfCallsIsRefusedButALongChainRuns) {
  const std::string leaf = "uint f0(uint x) { return x; }";
  const Result tree = with_addition(
      "n = f60(n);", leaf + for_levels(60, "uint f{0}(uint x) {{ return f{1}(f{1}(x)); }}"));
  ASSERT_THAT(verdicts(tree), ElementsAre("error not-portable 1"));
  EXPECT_THAT(tree.findings[0].title, HasSubstr("too large"));
  EXPECT_EQ(with_addition("n = f500(n);",
                          leaf + for_levels(500, "uint f{0}(uint x) {{ return f{1}(x); }}"))
                .status,
            Status::passed);
}

TEST(FrontEnd, WhatIsNoOpenCLCGetsAFindingOnItsLine) {
  for (const char* addition :
       {"unsigned _BitInt(7) odd = n; n += odd;",
        "typedef uint __attribute__((ext_vector_type(40))) wide; wide w = n; n = (w + w).x;",
        "__sync_fetch_and_add(out, 0);", "if (n == 0) __builtin_trap();"}) {
    EXPECT_THAT(verdicts(with_addition(std::string("\n") + addition)),
                ElementsAre("error not-portable 2"))
        << addition;
  }
  for (const char* declaration :
       {"uint __attribute__((overloadable)) mystery(uint x);",
        "#define mystery barrier\nuint __attribute__((overloadable)) mystery(int x);"}) {
    EXPECT_THAT(verdicts(with_addition("n = mystery(n);", declaration)),
                ElementsAre(HasSubstr("error build-error")));
  }
}

TEST(FrontEnd, AConstantThatTheCompilerLeavesUnfoldedIsWorkedOut) {
  const Outcome outcome =
      simulate("long3 v = (long3)((long)in[0], as_long2((uint4)(7, 0, 9, 0))); out[g] = v.y + v.z;",
               cover(1, 1), 1);
  EXPECT_EQ(value_at(outcome.buffers.at(1), Element::u32, 0), 16);
}

TEST(FrontEnd, AnInlineHelperIsAHelperLikeAnyOther) {
  for (const char* words : {"inline", "static inline", "extern inline", "__inline__",
                            "inline __attribute__((always_inline))"}) {
    EXPECT_THAT(verdicts(with_addition("n = same(n);",
                                       std::string(words) + " uint same(uint x) { return x; }")),
                IsEmpty())
        << words;
  }
}

TEST(FrontEnd, ACompilerPragmaCannotCrashIt) {
  EXPECT_EQ(with_addition("\n#pragma clang __debug crash\n").status, Status::passed);
}

}  // namespace
}  // namespace gpulab::test
