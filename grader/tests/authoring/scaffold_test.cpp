#include "grader/authoring/scaffold.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <map>

#include "base/text/text.hpp"
#include "grader/authoring/proofs.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

// The very file that is copied, so that the scaffold can be verified without a second build.
// Its namespace takes a name that no real exercise can have.
#define new_exercise Scaffolded
#include "base/os/scratch.hpp"
#include "grader/authoring/scaffold/definition.cpp"
#undef new_exercise

namespace gpulab::test {
namespace {

using testing::HasSubstr;

/// A course with one lab, 07-reduce, whose exercise reduce_sum is at step 4.
class ScaffoldCourse {
 public:
  ScaffoldCourse() {
    write("labs/07-reduce/README.md", "# Reduce\n\n## `reduce_sum`\n\n## Predict\n\nWhy?\n");
    write("labs/07-reduce/definition/tree.hpp",
          "namespace gpulab::labs {\ninline void launch_tree(int levels) { int inner; }\n}\n");
    write("solutions/07-reduce/README.md", "# Solutions");
  }

  void write(const std::string& path, std::string_view text) const {
    os::write_file(root() / path, text);
  }
  [[nodiscard]] const os::Path& root() const { return folder_.path(); }

  [[nodiscard]] std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root())) {
      if (entry.is_regular_file()) {
        contents[entry.path().lexically_relative(root())] = os::read_file(entry.path());
      }
    }
    return contents;
  }

  void scaffold(const std::string& lab, const std::string& name) const {
    const auto fourth = [] {
      Exercise exercise = labs::Scaffolded::define();
      exercise.step = 4;
      return exercise;
    };
    scaffold_exercise(Course(root(), {{"07-reduce", "reduce_sum", fourth}}), lab, name);
  }

  /// The message, having seen that no file changed.
  [[nodiscard]] std::string refusal(const std::string& lab, const std::string& name) const {
    const auto before = files();
    try {
      scaffold(lab, name);
    } catch (const std::runtime_error& error) {
      EXPECT_EQ(files(), before) << name;
      return error.what();
    }
    return "accepted";
  }

  /// What `verify` says against new_exercise in 12-extras.
  [[nodiscard]] std::string complaints(Exercise (*define)(), std::size_t mutants) const {
    const Course course(root(), {{"12-extras", "new_exercise", define}});
    Checker checker(cpu_settings());
    std::string text;
    for (const Proof& proof :
         proofs_for(course, course.exercises().front(), checker.settings(), mutants)) {
      text += proof.attempt(checker);
    }
    return text;
  }

 private:
  os::ScratchFolder folder_;
};

TEST(ScaffoldProofs, ANewExercisePassesThemAll) {
  const ScaffoldCourse course;
  course.scaffold("12-extras", "new_exercise");
  EXPECT_EQ(course.files().at("labs/12-extras/definition/new_exercise.cpp"),
            os::read_file(os::Path(built_in_root) / "grader/authoring/scaffold/definition.cpp"));
  EXPECT_EQ(course.complaints(labs::Scaffolded::define, std::numeric_limits<std::size_t>::max()),
            "");
}

TEST(ScaffoldProofs, AStubThatPassesAndASolutionOverBudgetAreReported) {
  const ScaffoldCourse course;
  course.scaffold("12-extras", "new_exercise");
  course.write("labs/12-extras/new_exercise.cl",
               course.files().at("solutions/12-extras/new_exercise.cl"));
  const auto stingy = [] {
    Exercise exercise = labs::Scaffolded::define();
    exercise.budget = Budget{{.n = 64}, {{Metric::global_reads, 63}}};
    return exercise;
  };
  EXPECT_THAT(course.complaints(stingy, 0),
              testing::AllOf(HasSubstr("the stub earns points"),
                             HasSubstr("the solution is over its own budget")));
}

TEST(Scaffold, ANewLabGetsEightFilesAndNothingElseChanges) {
  const ScaffoldCourse course;
  const auto before = course.files();
  course.scaffold("12-extras", "twice");
  auto added = course.files();
  for (const auto& [path, content] : before) {
    EXPECT_EQ(added.at(path), content);
    added.erase(path);
  }
  using testing::Key;
  EXPECT_THAT(added, testing::UnorderedElementsAre(
                         Key("labs/12-extras/README.md"), Key("labs/12-extras/twice.cl"),
                         Key("labs/12-extras/definition/twice.cpp"),
                         Key("solutions/12-extras/README.md"), Key("solutions/12-extras/twice.cl"),
                         Key("solutions/12-extras/wrong/twice.adds-first.cl"),
                         Key("solutions/12-extras/wrong/twice.no-guard.cl"),
                         Key("solutions/12-extras/wrong/twice.serial.cl")));
  for (const auto& [path, content] : added) {
    EXPECT_THAT(content, HasSubstr("twice")) << path;
    EXPECT_FALSE(contains(content, "new_exercise") || contains(content, "@")) << path;
  }
}

TEST(Scaffold, InAnOldLabItComesLastButBeforeTheQuestions) {
  for (const char* lab : {"07-reduce", "07", "7", "reduce", "labs/07-reduce/"}) {
    const ScaffoldCourse course;
    course.scaffold(lab, "twice");
    const auto files = course.files();
    EXPECT_THAT(files.at("labs/07-reduce/definition/twice.cpp"), HasSubstr(".step = 5,"));
    EXPECT_THAT(files.at("labs/07-reduce/README.md"),
                testing::AllOf(testing::StartsWith("# Reduce\n\n## `reduce_sum`\n\n## `twice`\n"),
                               testing::EndsWith("```\n\n## Predict\n\nWhy?\n")));
    EXPECT_THAT(files.at("solutions/07-reduce/README.md"),
                testing::StartsWith("# Solutions\n\n## `twice`\n"));
  }
}

TEST(Scaffold, AnUnfitNameIsRefusedWithItsReason) {
  const ScaffoldCourse course;
  course.write("labs/03-bits/definition/not_built_yet.cpp", "");
  const std::map<std::string, std::vector<std::string>> names_by_reason{
      {"an identifier", {"", "Twice", "2nd", "two-words", "a__b", "../up", std::string(41, 'a')}},
      {"labs/07-reduce has an exercise", {"reduce_sum"}},
      {"labs/03-bits has an exercise", {"not_built_yet"}},
      {"of C++", {"class", "xor", "requires", "std"}},
      {"of OpenCL C",
       {"kernel", "dot", "float4", "convert_uchar4_sat_rte", "atomic_add", "native_sin",
        "vload16"}},
      {"common/exercise/", {"cover", "linear_cases", "anything", "tile_side", "gpulab"}},
      {"07-reduce/definition/tree.hpp", {"launch_tree"}},
      {"the whole lab 07-reduce", {"reduce"}},
      {"the whole lab 12-extras", {"extras"}}};
  for (const auto& [reason, names] : names_by_reason) {
    for (const std::string& name : names) {
      EXPECT_THAT(course.refusal("12-extras", name),
                  testing::AllOf(HasSubstr('"' + name + '"'), HasSubstr(reason)));
    }
  }
}

TEST(Scaffold, ANameThatOnlyLooksTakenIsAccepted) {
  const ScaffoldCourse course;
  for (const char* name :
       {"convert_colours", "atomic_counter", "dot2", "vector", "levels", "inner"}) {
    EXPECT_NO_THROW(course.scaffold("07", name)) << name;
  }
}

TEST(Scaffold, AnUnfitLabIsRefusedWithItsReason) {
  const ScaffoldCourse course;
  course.write("labs/02-map/definition/saxpy.cpp", "");
  for (const char* lab : {"", "12", "extras", "1-extras", "12-", "12-Extras", "12-a/../../b"}) {
    EXPECT_THAT(course.refusal(lab, "twice"), HasSubstr("there is no lab")) << lab;
  }
  EXPECT_THAT(course.refusal("07-other", "twice"), HasSubstr("07-reduce has that number"));
  EXPECT_THAT(course.refusal("12-reduce", "twice"), HasSubstr("07-reduce has that topic"));
  EXPECT_THAT(course.refusal("12-saxpy", "twice"), HasSubstr("saxpy selects an exercise"));
}

TEST(Scaffold, NoFileIsOverwritten) {
  const ScaffoldCourse course;
  course.write("solutions/07-reduce/twice.cl", "a draft");
  EXPECT_THAT(course.refusal("07", "twice"), HasSubstr("07-reduce/twice.cl is there already"));
}

TEST(Scaffold, AFailedWriteTakesBackTheOthers) {
  const ScaffoldCourse course;
  course.write("solutions/07-reduce/wrong", "a file where a folder belongs");
  EXPECT_THAT(course.refusal("07", "twice"), HasSubstr("cannot write"));
}

TEST(Scaffold, TheCommandListsItsFilesAndRefusesASecondTime) {
  const ScratchTree tree;
  const os::ProcessResult first = tree.run({"new", "98-trial-run", "scaffold_trial"});
  EXPECT_EQ(first.code, 0);
  EXPECT_THAT(first.output, HasSubstr("labs/98-trial-run/definition/scaffold_trial.cpp"));
  const os::ProcessResult second = tree.run({"new", "00", "scaffold_trial"});
  EXPECT_EQ(second.code, 2);
  EXPECT_THAT(second.errors, HasSubstr("labs/98-trial-run has an exercise of that name"));
}

}  // namespace
}  // namespace gpulab::test
