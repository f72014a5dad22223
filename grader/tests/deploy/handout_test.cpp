#include "grader/deploy/handout/handout.hpp"

#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "grader/deploy/handout/links.hpp"
#include "grader/deploy/handout/students_tree.hpp"
#include "grader/tests/support/answers.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::handing_out {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* first_stub = "labs/00-first-steps/vector_add.cl";

/// An instructor's tree that a test may change, and a folder for the students.
class Handout : public testing::Test {
 protected:
  void SetUp() override {
    const Course real = Course::built_in();
    write_handout(real, real.select({"00", "02"}), kit_);
    const char* readme = "grader/deploy/handout/students-readme.md";
    os::write_file(kit_ / readme, os::read_file(real.root() / readme));
    const char* editor = "grader/deploy/handout/editor";
    std::filesystem::copy(real.root() / editor, kit_ / editor);
  }

  HandoutChanges hand_out(const std::string& selector) {
    const Course course(kit_, built_in_definitions());
    return write_handout(course, course.select({selector}), students_);
  }

  [[nodiscard]] os::ProcessResult run(const os::Path& folder) const {
    return ScratchTree().run({"handout", folder, "--only", "vector_add"}, {{"GPULAB_ROOT", kit_}});
  }

  os::ScratchFolder folder_;
  os::Path kit_ = folder_.path() / "kit";
  os::Path students_ = folder_.path() / "első hét";
};

TEST(StudentsTree, HoldsNoSolutionAndNothingOfTheInstructors) {
  const Course course = Course::built_in();
  const std::regex private_path(R"(^(solutions|grader|build|\.git|\.ci)/|/tests/|instructors)");
  std::string all_text;
  for (const auto& [path, file] : students_tree(course, course.select({}))) {
    EXPECT_FALSE(std::regex_search(path, private_path)) << path;
    all_text += file.content;
  }
  EXPECT_THAT(all_text, HasSubstr("kernel void vector_add"));
  EXPECT_THAT(solutions_in(all_text), IsEmpty());
  EXPECT_THAT(solutions_in(os::read_file(course.solution_path(course.select_one("saxpy")))),
              ElementsAre("saxpy"));
}

TEST(StudentsTree, EachLabAloneHasAllThatItsFilesIncludeAndLinkTo) {
  const Course course = Course::built_in();
  const std::regex reference(R"re(^#include "([^"]+)"|\]\(([^()#: ]+\.(md|svg|png|h|cl))[#)])re");
  std::set<std::string> labs;
  for (const Exercise& exercise : course.exercises()) {
    labs.insert(exercise.lab);
  }
  std::size_t followed = 0;
  for (const std::string& lab : labs) {
    const Tree tree = students_tree(course, course.select({lab}));
    for (const auto& [path, file] : tree) {
      if (path.starts_with("common/") && lab != *labs.begin()) {
        continue;
      }
      for (const std::string& line : split_lines(file.content)) {
        std::smatch match;
        if ((contains(line, "](") || line.starts_with("#include \"")) &&
            std::regex_search(line, match, reference)) {
          const std::string name = match.str(1) + match.str(2);
          EXPECT_TRUE(tree.contains((os::Path(path).parent_path() / name).lexically_normal()) ||
                      tree.contains("common/" + name) || tree.contains("kernels/" + name) ||
                      tree.contains(os::Path("labs") / lab / name))
              << path << " needs " << name;
          ++followed;
        }
      }
    }
  }
  EXPECT_GT(followed, 100U);
}

TEST(StudentsTree, ADeadLinkKeepsItsWordsAndCodeIsLeftAlone) {
  const auto mend = [](const std::string& text) {
    return without_dead_links(text, "labs/a/README.md",
                              [](const os::Path& path) { return path == "docs/here.md"; });
  };
  EXPECT_EQ(mend("See [lab\n`b`](../b/README.md#top), [this](../../docs/here.md#x).\n"),
            "See lab\n`b`, [this](../../docs/here.md#x).\n");
  const std::string sound = "`f[i](x)` [a](#top) [b](https://example.org)\n```\nf[i](x)\n```\n";
  EXPECT_EQ(mend(sound), sound);
}

TEST_F(Handout, OnlyTheChosenExercisesGoAndStrayFilesStay) {
  for (const char* stray : {"my_try.cl", "vector_add.cl~", "notes.md", "definition/old.cpp.orig"}) {
    os::write_file(kit_ / "labs/00-first-steps" / stray, right_vector_add);
  }
  EXPECT_THAT(run(students_).output, HasSubstr("has 1 exercise"));
  std::set<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(students_ / "labs")) {
    if (entry.is_regular_file()) {
      files.insert(entry.path().lexically_relative(students_));
    }
  }
  EXPECT_THAT(
      files,
      ElementsAre("labs/00-first-steps/README.md", "labs/00-first-steps/definition/vector_add.cpp",
                  "labs/00-first-steps/definition/vector_add.stub",
                  "labs/00-first-steps/ndrange.svg", "labs/00-first-steps/offset.svg",
                  "labs/00-first-steps/stride.svg", first_stub));
  EXPECT_THAT(os::read_file(students_ / "README.md"), HasSubstr("README.md): `vector_add`\n"));
  EXPECT_NE(fs::status(students_ / "gpulab").permissions() & fs::perms::owner_exec,
            fs::perms::none);
}

TEST_F(Handout, ALaterWeekUpdatesTheKitAndKeepsEveryEdit) {
  const std::string second_stub = "labs/00-first-steps/index_space.cl";
  const std::string third_stub = "labs/00-first-steps/grid_stride.cl";
  os::write_file(kit_ / "common/base/os/gone.cpp", "old");
  hand_out("00");
  os::write_file(students_ / first_stub, "mine");
  os::write_file(students_ / second_stub, "mine too");
  os::write_file(students_ / "labs/02-map/saxpy.cl", "ahead of the class");
  fs::remove(kit_ / "common/base/os/gone.cpp");
  for (const std::string& stub : {second_stub, third_stub}) {
    os::write_file(kit_ / stub, "// Clearer.\n" + os::read_file(kit_ / stub));
  }

  const HandoutChanges changes = hand_out("02");
  EXPECT_THAT(changes.added, Contains("labs/02-map/definition/saxpy.cpp"));
  EXPECT_THAT(changes.updated, Contains(third_stub));
  EXPECT_THAT(changes.removed, ElementsAre("common/base/os/gone.cpp"));
  EXPECT_THAT(changes.kept, ElementsAre(first_stub, "labs/02-map/saxpy.cl"));
  EXPECT_THAT(changes.kept_outdated, ElementsAre(second_stub));
  EXPECT_THAT(os::read_file(students_ / third_stub), HasSubstr("Clearer"));

  const os::ProcessResult again = run(students_);
  EXPECT_THAT(again.output, HasSubstr(std::string("Kept ") + first_stub));
  EXPECT_THAT(again.output, HasSubstr("0 files added, 0 updated, 0 removed, 3 kept"));
  EXPECT_EQ(os::read_file(students_ / first_stub), "mine");
  EXPECT_EQ(os::read_file(students_ / second_stub), "mine too");
  EXPECT_EQ(os::read_file(students_ / "labs/02-map/saxpy.cl"), "ahead of the class");
}

TEST_F(Handout, NothingOutsideTheFolderIsTouched) {
  os::write_file(folder_.path() / "outside", "text");
  os::write_file(students_ / ".gpulab-handout",
                 std::to_string(fingerprint("text")) + " ../outside\n");
  fs::create_directory(folder_.path() / "elsewhere");
  fs::create_directory_symlink(folder_.path() / "elsewhere", students_ / "docs");
  fs::create_symlink(folder_.path() / "absent", students_ / "README.md");

  EXPECT_THAT(hand_out("00").kept, Contains("README.md"));
  EXPECT_TRUE(fs::exists(folder_.path() / "outside"));
  EXPECT_FALSE(fs::exists(folder_.path() / "absent"));
  EXPECT_THAT(os::list_folder(folder_.path() / "elsewhere"), IsEmpty());
}

TEST_F(Handout, AFilledStubOrTheKitsOwnFolderIsRefused) {
  EXPECT_THAT(run(kit_).errors, HasSubstr("holds grader/"));
  EXPECT_THAT(run(kit_ / "labs/new").errors, HasSubstr("lies in the kit's own labs/"));
  os::write_file(kit_ / first_stub, right_vector_add);
  const os::ProcessResult refused = run(students_);
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("vector_add.cl is no longer a stub"));
  EXPECT_FALSE(fs::exists(students_));
}

}  // namespace
}  // namespace gpulab::test::handing_out
