#include <gmock/gmock.h>

#include "grader/deploy/handout/students_tree.hpp"

namespace gpulab::test::figures {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Figures, EveryFigureOfALabIsDescribedHandedOutAndHasDarkColours) {
  const Course course = Course::built_in();
  const auto tree = students_tree(course, course.select({}));
  std::size_t figures = 0;
  for (const os::Path& file :
       std::filesystem::recursive_directory_iterator(course.root() / "labs")) {
    if (file.extension() != ".svg") {
      continue;
    }
    const os::Path path = file.lexically_relative(course.root());
    ASSERT_TRUE(tree.contains(path)) << path;
    EXPECT_THAT(tree.at(path).content, HasSubstr("prefers-color-scheme: dark")) << path;
    EXPECT_THAT(tree.at(path.parent_path() / "README.md").content,
                AllOf(HasSubstr("](" + path.filename().string() + ")"), Not(HasSubstr("![]"))));
    ++figures;
  }
  EXPECT_GE(figures, 12U);
}

}  // namespace
}  // namespace gpulab::test::figures
