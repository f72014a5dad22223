#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "grader/deploy/gradescope/autograder.hpp"
#include "grader/deploy/gradescope/results.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;

/// Gradescope's folders, with the zip unpacked. The kit's build is this one, marked as current.
class AutograderHome {
 public:
  explicit AutograderHome(const std::string& course_file) {
    const os::ProcessResult made = tree_.run({"gradescope", "--out", path("autograder.zip"),
                                              "--course", tree_.write("course.toml", course_file)},
                                             {{"GPULAB_ROOT", Course::built_in().root()}});
    EXPECT_EQ(made.code, 0) << made.errors;
    std::filesystem::create_directories(path("source"));
    std::filesystem::create_directories(path("results"));
    os::run_process({.command = {"cmake", "-E", "chdir", path("source"), "cmake", "-E", "tar", "xf",
                                 "../autograder.zip"}});
    std::filesystem::copy(path("source/run_autograder"), path("run_autograder"));

    const os::Path kit = std::filesystem::canonical(path("source/kit"));
    std::filesystem::create_directories(kit / "build");
    std::filesystem::create_directory_symlink(os::Path(os::own_executable()).parent_path(),
                                              kit / "build/bin");
    os::write_file(kit / "build/launcher.stamp", kit.string() + "\n");
  }

  [[nodiscard]] os::Path path(const os::Path& relative) const { return tree_.root() / relative; }
  [[nodiscard]] os::ProcessResult run(const char* script, const char* device = "cpu") const {
    return os::run_process(
        {.command = {path(script)},
         .environment = {{"AUTOGRADER", tree_.root()}, {"GPULAB_DEVICE", device}}});
  }
  [[nodiscard]] nlohmann::json results() const {
    return nlohmann::json::parse(os::read_file(path("results/results.json")));
  }

 private:
  ScratchTree tree_;
};

TEST(GradescopeScripts, MarkASubmissionOrGiveNoScoreAtAll) {
  const AutograderHome home(
      "exercises = [\"vector_add\", \"saxpy\", \"reduce_sum\"]\npoints.vector_add = 4\n");
  const os::ProcessResult setup = home.run("source/setup.sh");
  ASSERT_EQ(setup.code, 0) << setup.errors;

  // Two folders, which must not pass for two students.
  os::write_file(home.path("submission/week 1/vector_add.cl"), right_vector_add);
  os::write_file(
      home.path("submission/week 7/reduce_sum.cl"),
      os::read_file(Course::built_in().root() / "grader/example-class/student-02/reduce_sum.cl"));
  const os::ProcessResult run = home.run("run_autograder");
  ASSERT_EQ(run.code, 0) << run.errors;
  const nlohmann::json results = home.results();
  EXPECT_EQ(results.at("score"), 10);
  EXPECT_EQ(results.at("test_output_format"), "text");
  const nlohmann::json& tests = results.at("tests");
  ASSERT_EQ(tests.size(), 3U);
  EXPECT_EQ(tests[0].at("status"), "passed");
  EXPECT_EQ(tests[0].at("max_score"), 4);
  EXPECT_EQ(tests[1].at("output"), "No file saxpy.cl was found.");
  EXPECT_EQ(tests[2].at("score"), 6);
  EXPECT_THAT(tests[2].at("output").get<std::string>(),
              HasSubstr("reduce_sum.cl:7: error: data race"));

  EXPECT_EQ(home.run("run_autograder", "no such device").code, 2);
  EXPECT_FALSE(home.results().contains("score"));
  EXPECT_THAT(home.results().at("output").get<std::string>(), HasSubstr("no mark yet"));
}

TEST(GradescopeScripts, MarkAnInstructorsOwnExerciseWithoutItsFolder) {
  const ScratchTree instructor;
  const os::Path own = instructor.root().parent_path() / "own";
  ASSERT_EQ(instructor.run({"new", "98-trial-run", "twice", "--labs", own}).code, 0);
  os::write_file(own / "labs/98-trial-run/definition/secret.cpp", "#error a later exam");
  const AutograderHome home("labs = \"" + own.string() + "\"\nexercises = [\"twice\"]\n");
  EXPECT_THAT(os::list_folder(home.path("source/kit/labs/98-trial-run/definition")),
              testing::SizeIs(2));
  os::write_file(home.path("submission/twice.cl"),
                 os::read_file(own / "solutions/98-trial-run/twice.cl"));
  std::filesystem::remove_all(own);

  const os::ProcessResult run = home.run("run_autograder", "none");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(home.results().at("score"), 10);
}

TEST(GradescopeZip, HoldsItsOptionsAndNoSolution) {
  const Course course = Course::built_in();
  const ZipFiles files = autograder_files(course, {course.select({"saxpy"}), {}, false, true});
  EXPECT_EQ(files.at("options"), "--only=saxpy\n--no-sandbox\n");
  EXPECT_EQ(
      autograder_files(course, {course.select({"saxpy"}), {}, false, false, "none"}).at("options"),
      "--only=saxpy\n--device=none\n");
  std::string everything;
  for (const auto& [path, content] : files) {
    EXPECT_FALSE(contains(path, "solutions/") || contains(path, "example-class") ||
                 path.ends_with("_test.cpp"))
        << path;
    everything += content;
  }
  for (const Exercise& exercise : course.exercises()) {
    EXPECT_FALSE(contains(everything, os::read_file(course.solution_path(exercise))))
        << exercise.name;
  }
}

TEST(GradescopeResults, OneUncheckedAnswerWithholdsEveryScore) {
  const std::string results = gradescope_results(R"({"students": [{"score": null, "exercises": [
    {"name": "a", "file": "a.cl", "status": "passed", "score": 6, "max_score": 6,
     "parts": {"output": {"score": 6, "max_score": 6}}, "findings": []},
    {"name": "b", "file": "b.cl", "status": "unchecked", "score": null, "max_score": 6,
     "parts": {"output": {"score": null, "max_score": 6}},
     "findings": [{"line": 0, "severity": "note", "message": "the disk is full"}]}]}]})");
  EXPECT_THAT(results, testing::AllOf(testing::Not(HasSubstr("score\"")), HasSubstr("output 6/6"),
                                      HasSubstr("b.cl: note: the disk is full")));
  for (const char* bad : {"", "[]", R"({"students": []})", R"({"students": [{}]})"}) {
    EXPECT_THROW(gradescope_results(bad), std::runtime_error) << bad;
  }
}

}  // namespace
}  // namespace gpulab::test
