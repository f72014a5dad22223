#include "grader/authoring/mutants.hpp"

#include <gmock/gmock.h>

namespace gpulab::test {
namespace {

std::vector<std::string> mutated_lines(const std::string& line) {
  std::vector<std::string> lines;
  for (const Mutant& mutant :
       mutants_of("kernel void k(uint width, uint height) {\n" + line + "\n}\n")) {
    lines.push_back(mutant.change.substr(mutant.change.find("=>  ") + 4));
    EXPECT_THAT(mutant.text, testing::HasSubstr("\n" + lines.back()));
  }
  return lines;
}

TEST(Mutants, EachKindOfMistakeIsPutIn) {
  using testing::ElementsAre;
  EXPECT_THAT(mutated_lines("barrier(CLK_LOCAL_MEM_FENCE);"), ElementsAre(";"));
  EXPECT_THAT(mutated_lines("if (i < n) f();"), ElementsAre("if (true) f();", "if (i <= n) f();"));
  EXPECT_THAT(mutated_lines("if (i >= n) { return; }"),
              ElementsAre("if (false) { return; }", "if (i > n) { return; }"));
  EXPECT_THAT(mutated_lines("v = f(a, b) && c ? x[i] : 0;"),
              ElementsAre("v = true ? x[i] : 0;", "v = f(a, b) && c ? x[i] : 1;"));
  EXPECT_THAT(mutated_lines("atomic_inc(p);"), ElementsAre("plain_inc(p);"));
  EXPECT_THAT(mutated_lines("i = y * width + x;"), ElementsAre("i = y * height + x;"));
  EXPECT_THAT(mutated_lines("v = -INFINITY;"), ElementsAre("v = -0.0f;"));
  EXPECT_THAT(mutated_lines("v = a << 2;  // i < n"), ElementsAre());
}

TEST(Mutants, EquivalentsAreReadWithTheirReasons) {
  const auto reasons =
      parse_equivalents("# note\nsum: a  =>  b\n  It is the same.\n\nsum: c  =>  d\n");
  EXPECT_THAT(reasons, testing::ElementsAre(testing::Pair("sum: a  =>  b", "It is the same."),
                                            testing::Pair("sum: c  =>  d", "")));
}

}  // namespace
}  // namespace gpulab::test
