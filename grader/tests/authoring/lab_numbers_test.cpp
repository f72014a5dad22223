#include <gmock/gmock.h>

#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::lab_numbers {
namespace {

using testing::HasSubstr;

TEST(LabNumbers, ANumberOrTopicThatFitsTwoLabsNamesBoth) {
  const ScratchTree tree;
  const Course course(tree.root(), {{"02-maps", "first", increment_exercise},
                                    {"20-hunt", "second", increment_exercise},
                                    {"20-maps", "third", increment_exercise}});
  for (const auto& [selector, labs] :
       {std::pair{"20", "20-hunt and 20-maps"}, {"maps", "02-maps and 20-maps"}}) {
    const std::vector<std::string> selectors{"first", selector};
    EXPECT_THAT([&] { return course.select(selectors); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr(labs)));
  }
  EXPECT_EQ(course.select_one("2").name, "first");
  EXPECT_EQ(course.select_one("hunt").name, "second");
  EXPECT_EQ(course.select_one("20-maps").name, "third");
}

TEST(LabNumbers, NewDoesNotGuessBetweenTwoLabs) {
  const ScratchTree tree;
  tree.write("labs/20-own/README.md", "");
  const os::ProcessResult result = tree.run({"new", "20", "fresh"});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("20-bug-hunt and 20-own"));
}

}  // namespace
}  // namespace gpulab::test::lab_numbers
