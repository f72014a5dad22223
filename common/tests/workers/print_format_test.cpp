#include <gmock/gmock.h>

#include <stdexcept>

#include "run/workers.hpp"
#include "tests/support/jobs.hpp"

namespace gpulab::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

struct Printout {
  std::string text;
  /// Each as its line and its words: "1: The format ...".
  std::vector<std::string> faults;
};

/// `body` starts on line 1, and has `out` with one cell.
Printout printout_of(const std::string& body, uint items = 1) {
  const Plan plan{{{Element::u32, Bytes(sizeof(uint))}},
                  {{Step::Kind::launch, "k", cover(items, items), {BufferId{0}}}}};
  const Observation seen = run_on_simulator(
      wanting_its_kernels({"kernel void k(global uint* out) { " + body + " }", {}, {{plan}}}),
      WorkerLimits{}.simulator);
  if (seen.outcomes.empty()) {
    throw std::runtime_error("the kernel did not run: " + seen.reason +
                             (seen.build ? seen.build->log : ""));
  }
  EXPECT_THAT(seen.outcomes.at(0).faults, IsEmpty()) << body;
  Printout printout{seen.printed, {}};
  for (const Feature& feature : seen.build.value_or(Build{}).features) {
    if (feature.kind == Feature::Kind::bad_format) {
      printout.faults.push_back(std::to_string(feature.line) + ": " + feature.name);
    }
  }
  return printout;
}

/// What a right call prints.
std::string rightly_printed(const std::string& arguments) {
  const Printout printout = printout_of("printf(" + arguments + ");");
  EXPECT_THAT(printout.faults, IsEmpty()) << arguments;
  return printout.text;
}

/// A wrong call's one fault must hold `words`.
std::string wrongly_printed(const std::string& arguments, const std::string& words) {
  const Printout printout = printout_of("printf(" + arguments + ");");
  EXPECT_THAT(printout.faults, ElementsAre(HasSubstr(words))) << arguments;
  return printout.text;
}

TEST(PrintFormat, Integers) {
  EXPECT_EQ(rightly_printed(R"("%d %i %u %o %x %X", -7, 7, -1, 8, 255, 255)"),
            "-7 7 4294967295 10 ff FF");
  EXPECT_EQ(rightly_printed(R"("%ld %lu %lx", LONG_MIN, ULONG_MAX, get_global_size(0) << 40)"),
            "-9223372036854775808 18446744073709551615 10000000000");
  EXPECT_EQ(rightly_printed(R"("%hhd %hhu %hd %hx %d", 200, -1, 40000, -1, (char)-3)"),
            "-56 255 -25536 ffff -3");
}

TEST(PrintFormat, FlagsWidthAndPrecision) {
  EXPECT_EQ(
      rightly_printed(R"("[%5d][%-5d][%05d][%+d][% d][%.3d][%.0d]", 42, 42, -42, 4, 4, 4, 0)"),
      "[   42][42   ][-0042][+4][ 4][004][]");
  EXPECT_EQ(rightly_printed(R"("[%#x][%#o][%#06X][%8.3d]", 255, 8, 171, -5)"),
            "[0xff][010][0X00AB][    -005]");
  EXPECT_EQ(
      rightly_printed(R"("[%8.2f][%-8.1f][%+08.2f][%#.0f][%.f]", 1.5f, 2.5f, 3.0f, 4.0f, 5.0f)"),
      "[    1.50][2.5     ][+0003.00][4.][5]");
}

TEST(PrintFormat, FloatingPointNumbers) {
  EXPECT_EQ(rightly_printed(R"("%f %e %G %a %lf", 0.25f, 1024.0f, 0x1p-20f, 1.5f, 0.5)"),
            "0.250000 1.024000e+03 9.53674E-07 0x1.8p+0 0.500000");
  EXPECT_EQ(rightly_printed(R"("%f %F %f %.1f", INFINITY, -INFINITY, fabs(NAN), -0.0f)"),
            "inf -INF nan -0.0");
}

TEST(PrintFormat, CharactersStringsAndPointers) {
  EXPECT_EQ(
      rightly_printed(R"("[%c][%3c][%s][%-5s][%5.2s] 100%%\n", 'a', 'b', "%d%n", "ab", "xyz")"),
      "[a][  b][%d%n][ab   ][   xy] 100%\n");
  EXPECT_THAT(rightly_printed(R"("%p", out)"), testing::MatchesRegex("0x[0-9a-f]+"));
}

TEST(PrintFormat, Vectors) {
  EXPECT_EQ(rightly_printed(R"("%.1v4hlf", (float4)(1, 2, 3, -4))"), "1.0,2.0,3.0,-4.0");
  EXPECT_EQ(rightly_printed(R"("%#v3hhx %v2hhd", (uchar3)(250, 1, 16), (char2)(-1, 2))"),
            "0xfa,0x1,0x10 -1,2");
  EXPECT_EQ(rightly_printed(R"("%3v2hd|%v2hlu|%v2ld|%v2lg|%d", (short2)(-5, 6), (uint2)(-1, 0),
                               (long2)(1L << 40, -1), (double2)(0.5, 8), 9)"),
            " -5,  6|4294967295,0|1099511627776,-1|0.5,8|9");
  EXPECT_EQ(rightly_printed(R"("%v16hhu", (uchar16)((uchar8)1, (uchar8)2))"),
            "1,1,1,1,1,1,1,1,2,2,2,2,2,2,2,2");
}

TEST(PrintFormat, SurplusValuesAreLegal) { EXPECT_EQ(rightly_printed(R"("%d", 1, 2.0f)"), "1"); }

TEST(PrintFormat, OnlyWorkItemsThatGetThereDo) {
  EXPECT_EQ(printout_of(R"(int i = get_global_id(0); if (i % 16 == 1) printf("%d;", i);)", 40).text,
            "1;17;33;");
}

TEST(PrintFormat, AFieldCannotFillTheMemory) {
  EXPECT_THAT(rightly_printed(R"("%99999999999999999999d%.2000000000f", 1, 1e300)"),
              SizeIs(AllOf(testing::Gt(2000), testing::Lt(10'000))));
}

TEST(PrintFormat, ALonePercentSignGetsItsCure) {
  EXPECT_EQ(wrongly_printed(R"("100% done")", "\"%%\""), "100% done");
  EXPECT_EQ(wrongly_printed(R"("50% of %d", 8)", "\"%%\""), "50% of 8");
  EXPECT_EQ(wrongly_printed(R"("%d%", 8)", "\"%%\""), "8%");
  EXPECT_EQ(wrongly_printed(R"("%d%\n", 8)", "\"%%\""), "8%\n");
  EXPECT_EQ(wrongly_printed(R"("%y", 8)", "\"%y\" is not a conversion"), "%y");
}

TEST(PrintFormat, TooFewValues) {
  EXPECT_EQ(wrongly_printed(R"("%d %s", 1)", "needs 2 values, but the call gives 1"), "1 %s");
}

TEST(PrintFormat, AWrongTypeIsNamedAndTheValueStillShows) {
  EXPECT_EQ(wrongly_printed(R"("%d", 1.5f)", "floating-point number. Write \"%f\""), "1.500000");
  EXPECT_EQ(wrongly_printed(R"("%.2f", 3)", "Write \"%d\""), "3");
  EXPECT_EQ(wrongly_printed(R"("%u", get_global_size(0))", "size_t or a long. Write \"%lu\""), "1");
  EXPECT_EQ(wrongly_printed(R"("%ld", -2)", "Write \"%d\""), "-2");
  EXPECT_EQ(wrongly_printed(R"("%d %s", 1, 2)", "\"%s\" does not match value 2"), "1 2");
  EXPECT_EQ(wrongly_printed(R"("%d", "text")", "a string. Write \"%s\""), "text");
  EXPECT_THAT(wrongly_printed(R"("%s", out)", "only a string in quotes"),
              testing::StartsWith("0x"));
}

TEST(PrintFormat, AVectorNeedsItsWidthAndItsLength) {
  EXPECT_EQ(wrongly_printed(R"("%v4hld", (int2)(1, 2))", "Write \"%v2hld\""), "1,2");
  EXPECT_EQ(wrongly_printed(R"("%v2d", (int2)(1, 2))", "Write \"%v2hld\""), "1,2");
  EXPECT_EQ(wrongly_printed(R"("%v2hlx", (uchar2)(1, 2))", "Write \"%v2hhx\""), "1,2");
  EXPECT_EQ(wrongly_printed(R"("%g", (float2)(1, 2))", "Write \"%v2hlg\""), "1,2");
  EXPECT_EQ(wrongly_printed(R"("%v2hld", 1)", "Write \"%d\""), "1");
  EXPECT_EQ(wrongly_printed(R"("%hld", 1)", "Write \"%d\""), "1");
}

TEST(PrintFormat, WhatOnlyCHasIsNamed) {
  EXPECT_EQ(wrongly_printed(R"("%zu", get_global_size(0))", "has no \"%zu\". Write \"%lu\""), "1");
  EXPECT_EQ(wrongly_printed(R"("%lld", -5L)", "has no \"%lld\". Write \"%ld\""), "-5");
  EXPECT_EQ(wrongly_printed(R"("a%n", out)", "has no \"%n\""), "a%n");
  EXPECT_EQ(wrongly_printed(R"("%*d", 4, 7)", "has a \"*\""), "7");
}

TEST(PrintFormat, AFaultHasItsLineEvenIfNobodyGetsThere) {
  const Printout printout = printout_of("printf(\"%d\", 1);\nif (*out == 5) printf(\"%d\");");
  EXPECT_EQ(printout.text, "1");
  EXPECT_THAT(printout.faults, ElementsAre(testing::StartsWith("2: ")));
}

}  // namespace
}  // namespace gpulab::test
