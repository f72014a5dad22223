#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

// Answers of falling quality, and the points that a teacher would give each.

namespace gpulab::test {
namespace {

struct Marking {
  const char* name;
  const char* exercise;
  /// The body of the exercise's kernel. It has `i`, `l`, `size` and the macro `WAIT`.
  std::string body;
  double points;
  /// The codes of its errors.
  const char* errors = "";
  const char* says = "";
};

void PrintTo(const Marking& marking, std::ostream* out) { *out << marking.name; }

Result marked(const char* name, const std::string& body, const Scheme& scheme = {}) {
  static const Course course = Course::built_in();
  const Exercise& exercise = course.select_one(name);
  const std::string text = fmt::format(
      "#define WAIT barrier(CLK_LOCAL_MEM_FENCE)\n{} {{\n"
      "uint i = get_global_id(0), l = get_local_id(0), size = get_local_size(0);\n{}\n}}",
      exercise.kernels.front(), body);
  return Checker(deviceless_settings().under(scheme))
      .check(exercise, make_source("answer.cl", text, {}));
}

std::string error_codes(const Result& result) {
  std::vector<std::string> codes;
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::error) {
      codes.emplace_back(name_of(finding.code));
    }
  }
  return join(codes, " ");
}

class OrderOfMarks : public testing::TestWithParam<Marking> {};

TEST_P(OrderOfMarks, IsATeachers) {
  const Result result = marked(GetParam().exercise, GetParam().body);
  EXPECT_DOUBLE_EQ(result.points().earned, GetParam().points) << format_result(result);
  EXPECT_EQ(error_codes(result), GetParam().errors);
  EXPECT_THAT(format_result(result), testing::HasSubstr(GetParam().says));
}

std::string summing(const std::string& steps) {
  return "scratch[l] = i < n ? in[i] : 0; WAIT;\n" + steps +
         "\nif (l == 0) partial[get_group_id(0)] = scratch[0];";
}

std::string halving(const std::string& down_to, const std::string& between_rounds) {
  return fmt::format(
      "uint s = size / 2; for (; s >= {}; s /= 2) {{ if (l < s) scratch[l] += scratch[l + s]; {} "
      "}}",
      down_to, between_rounds);
}

std::string counting(const std::string& count, const std::string& send) {
  return "local uint own[256]; for (uint b = l; b < 256; b += size) own[b] = 0; WAIT;\n"
         "const uint first = get_group_id(0) * size * 16, end = min(n, first + size * 16);\n" +
         count + " WAIT;\n" + send + " if (own[b]) atomic_add(bins + b, own[b]);";
}

constexpr const char* one_item_adds =
    "if (i == 0) for (uint j = 0; j < n; ++j) c[j] = a[j] + b[j];";

std::vector<Marking> markings() {
  return {
      {"Tree", "reduce_sum", summing(halving("1", "WAIT;")), 10},
      {"TreeWithALastStepByOne", "reduce_sum",
       summing(halving("8", "WAIT;") +
               "if (l == 0) for (uint j = 1; j < 2 * s; ++j) scratch[0] += scratch[j];"),
       10},
      {"TreeWithBankConflicts", "reduce_sum",
       summing("for (uint s = 1; s < size; s *= 2) {\n"
               "if (2 * s * l < size) scratch[2 * s * l] += scratch[2 * s * l + s]; WAIT; }"),
       9, "over-budget", "bank passes"},
      {"FourLongChains", "reduce_sum",
       summing("if (l < 4) for (uint j = l + 4; j < size; j += 4) scratch[l] += scratch[j]; WAIT;\n"
               "if (l == 0) for (uint j = 1; j < min(size, 4u); ++j) scratch[0] += scratch[j];"),
       8, "over-budget over-budget", "span"},
      {"TreeWithNoBarrier", "reduce_sum", summing(halving("1", "")), 6, "race"},
      {"OneItemForItsGroup", "reduce_sum",
       summing("if (l == 0) for (uint j = 1; j < size; ++j) scratch[0] += scratch[j];"), 4,
       "over-budget", "the job of its whole group"},
      {"OneItemAtATime", "reduce_sum",
       summing("for (uint j = 1; j < size; ++j) { if (l == j) scratch[0] += scratch[l]; WAIT; }"),
       4, "over-budget", "one at a time"},
      {"AFewValuesForEachItem", "vector_add",
       "for (uint j = 8 * i; j < min(n, 8 * i + 8); ++j) c[j] = a[j] + b[j];", 10},
      {"OneItemForTheLaunch", "vector_add", one_item_adds, 4, "over-budget",
       "the job of the whole launch"},
      {"AllDoEverything", "vector_add", "for (uint j = 0; j < n; ++j) c[j] = a[j] + b[j];", 4,
       "over-budget", "every work-item does the whole job"},
      {"SerialAndWrong", "vector_add", replace_all(one_item_adds, "a[j] + b[j]", "a[j]"), 0,
       "wrong-output"},
      {"OneItemSendsTheBins", "histogram_local",
       counting("for (uint j = first + l; j < end; j += size) atomic_inc(own + data[j]);",
                "if (l == 0) for (uint b = 0; b < 256; ++b)"),
       10},
      {"OneItemCountsAndAllSend", "histogram_local",
       counting("if (l == 0) for (uint j = first; j < end; ++j) ++own[data[j]];",
                "for (uint b = l; b < 256; b += size)"),
       4, "over-budget"},
      {"NoAtomic", "histogram", "if (i < n) ++bins[data[i]];", 7.5, "race"},
      {"NoAtomicAndTheWrongBin", "histogram", "if (i < n) ++bins[data[i] ^ 1];", 0,
       "race wrong-output"},
      {"AStrayReadAndAWrongSum", "vector_add", "float x = a[i]; if (i < n) c[i] = x - b[i];", 0,
       "out-of-bounds wrong-output"},
      {"AStrayReadAndUnsetCells", "vector_add", "float x = a[i]; if (i + 1 < n) c[i] = x + b[i];",
       0, "out-of-bounds unwritten-output"},
  };
}

INSTANTIATE_TEST_SUITE_P(Answers, OrderOfMarks, testing::ValuesIn(markings()),
                         [](const auto& info) { return info.param.name; });

TEST(SerialAnswers, OnlyGetAWarningWhereTheCourseAllowsThem) {
  Scheme scheme;
  scheme.require_parallel = false;
  const Result result = marked("vector_add", one_item_adds, scheme);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_THAT(verdicts(result), testing::ElementsAre("warning over-budget 4"));
}

}  // namespace
}  // namespace gpulab::test
