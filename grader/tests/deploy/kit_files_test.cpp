#include "course/kit_files.hpp"

#include <gmock/gmock.h>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "grader/deploy/gradescope/autograder.hpp"
#include "grader/deploy/handout/handout.hpp"
#include "grader/tests/support/answers.hpp"

namespace gpulab::test::kit_files {
namespace {

namespace fs = std::filesystem;

TEST(KitFiles, AreTheSourcesOutsideTheFoldersWithAnswers) {
  const os::ScratchFolder root;
  for (const char* file :
       {"CMakeLists.txt", "a/b/c.cpp", "a/page.css", "a/c.cpp~", "a/.#c.cpp", "a/try.cl",
        "notes.txt", "a/tests/c_test.cpp", "perf/main.cpp", "../other/c.cpp"}) {
    os::write_file(root.path() / "top" / file, "");
  }
  fs::create_directory_symlink("../other", root.path() / "top/link");
  EXPECT_THAT(kit_sources(root.path(), "top"),
              testing::ElementsAre("top/CMakeLists.txt", "top/a/b/c.cpp", "top/a/page.css"));
}

/// Compiling would take minutes. CMake misses no asset, but would not notice a source's absence.
void expect_whole_without_answers(const os::Path& kit, const std::vector<std::string>& folders) {
  const os::Path root = Course::built_in().root();
  for (const std::string& folder : folders) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
      const std::string path = entry.path().lexically_relative(root);
      if (contains(path, "/tests/") || contains(path, "/perf/") || contains(path, "/scaffold/")) {
        EXPECT_FALSE(fs::exists(kit / path)) << path;
      } else if (!contains(path, "/.") && (path.ends_with("pp") || path.ends_with(".h"))) {
        EXPECT_TRUE(fs::exists(kit / path)) << path;
      }
    }
  }
  std::string all_text;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kit)) {
    all_text += entry.is_regular_file() ? os::read_file(entry) : "";
  }
  EXPECT_THAT(solutions_in(all_text), testing::IsEmpty());
  const os::ProcessResult configured =
      os::run_process({.command = {"cmake", "-S", kit, "-B", kit / "build"}});
  EXPECT_EQ(configured.code, 0) << configured.errors;
}

TEST(KitFiles, AHandoutHoldsAllThatItsBuildNeedsAndNoAnswer) {
  const Course course = Course::built_in();
  const os::ScratchFolder folder;
  write_handout(course, course.select({}), folder.path());
  expect_whole_without_answers(folder.path(), {"common", "kernels", "labs"});
}

TEST(KitFiles, AnAutograderHoldsAllThatItsBuildNeedsAndNoAnswer) {
  const Course course = Course::built_in();
  const os::ScratchFolder folder;
  for (const auto& [path, content] : autograder_files(course, {course.select({"saxpy"}), {}})) {
    os::write_file(folder.path() / path, content);
  }
  expect_whole_without_answers(folder.path() / "kit", {"common", "grader", "kernels", "labs"});
}

}  // namespace
}  // namespace gpulab::test::kit_files
