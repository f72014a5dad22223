#include <gmock/gmock.h>

#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "grader/tests/support/answers.hpp"
#include "tests/support/scratch_tree.hpp"

// `cmake --install`, and the installed program in the hands of a student and an instructor.

namespace gpulab::test::installing {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A prefix that has moved since it was installed, and a handout of lab 00 written from it.
class Installed : public testing::Test {
 protected:
  void SetUp() override {
    const os::Path build = os::Path(os::own_executable()).parent_path().parent_path();
    // Tests in parallel would share the build's staging folder. Naming the one component spares
    // the manifest of a real installation.
    const os::ProcessResult install =
        os::run_process({.command = {"flock", build / "install.lock", "cmake", "--install", build,
                                     "--component", "Unspecified", "--prefix", top / "first"},
                         .environment = {{"DESTDIR", ""}}});
    ASSERT_EQ(install.code, 0) << install.errors;
    fs::rename(top / "first", prefix);
    const os::ProcessResult written = run(top, {"gpulab", "handout", handout, "--only", "00"});
    ASSERT_EQ(written.code, 0) << written.errors;
  }

  [[nodiscard]] os::ProcessResult run(const os::Path& folder,
                                      std::vector<std::string> command) const {
    command.insert(command.begin(), {"env", "-C", folder});
    return os::run_process(
        {.command = command,
         .environment = {{"PATH", (prefix / "bin:").string() + os::environment_variable("PATH")},
                         {"GPULAB_ROOT", ""},
                         {"GPULAB_LABS", ""},
                         {"GPULAB_DEVICE", "cpu"},
                         {"HOME", top / "home"}}});
  }

  [[nodiscard]] std::map<std::string, std::string> installed_files() const {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) {
      const std::string path = entry.path().lexically_relative(prefix);
      files[path] =
          path.starts_with("share/") && entry.is_regular_file() ? os::read_file(entry) : "";
    }
    return files;
  }

  os::ScratchFolder scratch;
  os::Path top = fs::canonical(scratch.path());
  os::Path prefix = top / "új hely";
  os::Path handout = top / "első hét";
  os::Path lab = handout / "labs/00-first-steps";
};

TEST_F(Installed, HoldsNoAnswerAndSaysWhatNeedsACheckout) {
  std::string all_text;
  for (const auto& [path, text] : installed_files()) {
    for (const char* part : {"solutions", "example-class", "_test.cpp", "-tests"}) {
      EXPECT_THAT(path, Not(HasSubstr(part)));
    }
    all_text += text;
  }
  EXPECT_THAT(all_text, HasSubstr("kernel void vector_add"));
  EXPECT_THAT(solutions_in(all_text), IsEmpty());
  EXPECT_EQ(os::list_folder(prefix / "bin").size(), 1U);

  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"gpulab", "check", "vector_add", "--solution"},
        {"gpulab", "verify"},
        {"gpulab", "new", "00", "more"},
        {"gpulab", "test"}}) {
    const os::ProcessResult refused = run(handout, command);
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.errors, HasSubstr("in a checkout of the kit"));
  }
  EXPECT_THAT(run(top, {"gpulab", "check"}).errors, HasSubstr("is not in a handout"));
  EXPECT_THAT(run(top, {"gpulab", "hint", "saxpy"}).errors, HasSubstr("is not in a handout"));
}

TEST_F(Installed, ChecksFromAnywhereInAHandoutAndGrades) {
  const auto before = installed_files();
  os::write_file(lab / "vector_add.cl", right_vector_add);
  const os::ProcessResult checked = run(lab / "definition", {"gpulab", "check", "vector_add"});
  EXPECT_EQ(checked.code, 0) << checked.output;
  EXPECT_EQ(checked.errors, "");
  EXPECT_THAT(run(lab, {"../../gpulab"}).output, HasSubstr("1 of 3 passed"));
  EXPECT_FALSE(fs::exists(handout / "build"));
  EXPECT_EQ(run(top, {"gpulab", "check", "--file", lab / "vector_add.cl"}).code, 0);

  const Course course = Course::built_in();
  os::write_file(top / "class/a/vector_add.cl", right_vector_add);
  fs::copy(course.solution_path(*course.find("host_first_launch")), top / "class/a");
  // In a handout without the host lab, which must not matter.
  const os::ProcessResult graded =
      run(handout, {"gpulab", "grade", top / "class", "--out", top / "marks", "--outputs-only",
                    "--only", "vector_add", "--only", "host_first_launch"});
  ASSERT_EQ(graded.code, 0) << graded.errors << graded.output;
  const std::string results = os::read_file(top / "marks/results.json");
  EXPECT_THAT(results, AllOf(HasSubstr("host_first_launch"), HasSubstr("\"passed\""),
                             Not(HasSubstr("\"failed\"")), Not(HasSubstr("\"partial\""))));
  EXPECT_THAT(os::read_file(top / "marks/grades.csv"), HasSubstr("a,a,17.5,17.5,7.5,10\n"));
  EXPECT_TRUE(installed_files() == before);
}

TEST_F(Installed, ServesAnInstructorsOwnLabsAndAnExam) {
  const auto before = installed_files();
  const auto succeeds = [&](const os::Path& folder, const std::vector<std::string>& command) {
    const os::ProcessResult result = run(folder, command);
    EXPECT_EQ(result.code, 0) << join(command, " ") << "\n" << result.output << result.errors;
  };
  succeeds(top, {"gpulab", "new", "98-trial-run", "twice", "--labs", "own"});
  succeeds(top, {"gpulab", "verify", "--labs", "own", "--device", "none"});
  succeeds(top, {"gpulab", "check", "--solution", "--labs", "own", "--device", "none"});
  succeeds(top, {"gpulab", "hint", "twice", "--labs", "own"});
  succeeds(top, {"gpulab", "handout", handout, "--only", "98", "--labs", "own"});
  succeeds(top, {"gpulab", "handout", "exam", "--exam", "--only", "98", "--labs", "own"});
  for (const os::Path& tree : {handout, top / "exam"}) {
    os::write_file(tree / "labs/98-trial-run/twice.cl",
                   os::read_file(top / "own/solutions/98-trial-run/twice.cl"));
    succeeds(tree, {"./gpulab", "check", "twice", "--device", "none"});
    EXPECT_FALSE(fs::exists(tree / "build"));
  }
  EXPECT_THAT(run(top, {"gpulab", "verify", "saxpy", "--labs", "own"}).errors,
              HasSubstr("has no solution for saxpy"));
  EXPECT_TRUE(installed_files() == before);

  os::write_file(top / "exam/common/exercise/trial.hpp", "// Of another release.");
  EXPECT_THAT(run(top / "exam", {"gpulab"}).errors, HasSubstr("exercise/trial.hpp differs"));
}

TEST_F(Installed, AHandoutOfAnotherCourseIsRefusedAndAnotherVersionNoted) {
  const auto edit = [](const os::Path& path) { os::write_file(path, os::read_file(path) + "//"); };
  const os::Path definition = lab / "definition/vector_add.cpp";
  os::write_file(definition, replace_all(os::read_file(definition), "\n", "\r\n"));
  EXPECT_EQ(run(lab, {"gpulab"}).errors, "");

  edit(handout / "common/judge/judge.cpp");
  const os::ProcessResult noted = run(lab, {"gpulab"});
  EXPECT_EQ(noted.code, 0);
  EXPECT_THAT(noted.errors, HasSubstr("another version"));

  edit(definition);
  const os::ProcessResult refused = run(lab, {"gpulab", "check"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors,
              AllOf(HasSubstr("definition/vector_add.cpp differs"), HasSubstr("Use ./gpulab")));
}

}  // namespace
}  // namespace gpulab::test::installing
