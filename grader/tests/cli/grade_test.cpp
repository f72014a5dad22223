#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "grader/publish/exports.hpp"
#include "run/workers.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Grading, LaunchCodeThatCrashesCostsOnlyItsOwnExercise) {
  const ScratchTree tree;
  const std::string plain =
      os::read_file(Course::built_in().root() / "solutions/11-speed/right/fast_sum.plain.cl");
  os::write_file(tree.root() / "class/a/fast_sum.cl", plain);
  os::write_file(tree.root() / "class/a/fast_scan.cl",
                 "#ifdef __cplusplus\nvoid fast_scan(Queue&, Buffer, Buffer, uint n) {\n"
                 "  throw n;\n}\n#endif\n");
  const os::ProcessResult run = tree.run({"grade", "--only", "fast_sum", "--only", "fast_scan",
                                          tree.root() / "class", "--out", tree.root() / "out"});
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(os::read_file(tree.root() / "out/grades.csv"), HasSubstr("a,a,10,20,10,0\n"));
  EXPECT_THAT(os::read_file(tree.root() / "out/results.json"), HasSubstr("the launch code throws"));
}

TEST(Grading, TheExampleClassGetsItsMarksAndFeedback) {
  const ScratchTree tree;
  const os::Path out = tree.root() / "jegyek";
  const os::ProcessResult run =
      tree.run({"grade", "--only", "vector_add", "--only", "reduce_sum",
                Course::built_in().root() / "grader/example-class", "--out", out});
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(os::read_file(out / "grades.csv"),
            "id,name,score,max_score,vector_add,reduce_sum\n"
            "student-01,student-01,20,20,10,10\n"
            "student-02,student-02,13.5,20,7.5,6\n"
            "student-03,student-03,19,20,10,9\n"
            "student-04,student-04,6,20,0,6\n"
            "student-05,student-05,0,20,0,0\n");

  const auto results = nlohmann::json::parse(os::read_file(out / "results.json"));
  EXPECT_EQ(results.at("format"), 1);
  std::vector<std::string> statuses;
  for (const auto& student : results.at("students")) {
    statuses.push_back(student.at("exercises").at(1).at("status"));
  }
  EXPECT_THAT(statuses, ElementsAre("passed", "partial", "partial", "partial", "not_started"));
  EXPECT_EQ(results.at("students").at(1).at("exercises").at(1).at("findings").at(0).at("code"),
            "race");
  EXPECT_THAT(os::read_file(out / "feedback/student-02.txt"),
              HasSubstr("reduce_sum.cl:7: error: data race on"));
}

TEST(Grading, WithNoDeviceShardsGiveKernelsTheirWholeMark) {
  const ScratchTree tree;
  tree.write("class/a/vector_add.cl", right_vector_add);
  const auto grade = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"grade", tree.root() / "class", "--out", tree.root() / "out",
                               "--only", "vector_add"});
    const os::ProcessResult run = tree.run(more);
    EXPECT_EQ(run.code, 0) << run.errors;
    return run.output;
  };
  const auto feedback = [&] { return os::read_file(tree.root() / "out/feedback/a.txt"); };
  EXPECT_THAT(grade({"--device", "none", "--shard", "1/1"}), HasSubstr("Ran 1 check"));
  EXPECT_THAT(grade({"--merge", "1"}), HasSubstr("Graded 1 student on the simulator alone"));
  EXPECT_THAT(feedback(),
              testing::AllOf(HasSubstr("Total 10/10"), testing::Not(HasSubstr("agrees"))));
  EXPECT_THAT(grade({"--device", "none"}), HasSubstr("Ran 0 checks"));

  // A result with no second opinion does not serve a run that has a device.
  EXPECT_THAT(grade({}), HasSubstr("Ran 1 check"));
  EXPECT_THAT(feedback(), HasSubstr("The device agrees with the simulator."));
}

TEST(Grading, TheClassReportListsAnAnswerOnWhichTheMachinesDisagree) {
  const ScratchTree tree;
  // A macro that only the driver has makes it refuse a right kernel.
  tree.write("class/a/vector_add.cl",
             replace_all(right_vector_add, "size_t i", "size_t spare_id = 0, i"));
  const os::ProcessResult run = tree.run(
      {"grade", tree.root() / "class", "--out", tree.root() / "out", "--only", "vector_add"},
      {{"POCL_EXTRA_BUILD_FLAGS", "-Dspare_id=1"}});
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(os::read_file(tree.root() / "out/grades.csv"), HasSubstr("a,a,10,10,10"));
  EXPECT_THAT(os::read_file(tree.root() / "out/report.html"),
              HasSubstr("<td>vector_add: the device disagrees"));
  EXPECT_THAT(os::read_file(tree.root() / "out/results.json"),
              HasSubstr("\"second_opinion\": \"disagreed\""));
}

TEST(GradingCalls, BadFoldersAreRefusedBeforeAnyWork) {
  const ScratchTree tree;
  const os::Path input =
      tree.write("class/a/vector_add.cl", right_vector_add).parent_path().parent_path();
  const auto complaint = [&](const os::Path& from, const os::Path& to) {
    const os::ProcessResult run = tree.run({"grade", from, "--out", to, "--outputs-only"});
    EXPECT_EQ(run.code, 2);
    return run.errors;
  };
  EXPECT_THAT(complaint(input / "absent", tree.root() / "out"), HasSubstr("does not exist"));
  EXPECT_THAT(complaint(input / "a", tree.root() / "out"), HasSubstr("no student's folder"));
  EXPECT_THAT(complaint(input, input), HasSubstr("names the input folder"));
  EXPECT_THAT(complaint(input, tree.write("file", "") / "out"), HasSubstr("cannot write in"));
}

TEST(GradingCalls, WithABrokenSimulatorItStopsUnlessToldOutputsOnly) {
  const ScratchTree tree;
  tree.write("class/a/vector_add.cl", right_vector_add);
  for (const char* program : {"gpulab", "gpulab-confine", "gpulab-device"}) {
    std::filesystem::copy_file(os::Path(os::own_executable()).replace_filename(program),
                               tree.root() / program);
  }
  os::ProcessRequest request = tree.request(
      {"grade", tree.root() / "class", "--out", tree.root() / "out", "--only", "vector_add"});
  request.command.front() = tree.root() / "gpulab";
  const os::ProcessResult refused = os::run_process(request);
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("a right kernel fails here"));

  request.command.emplace_back("--outputs-only");
  EXPECT_EQ(os::run_process(request).code, 0);
  EXPECT_THAT(os::read_file(tree.root() / "out/grades.csv"), HasSubstr("a,a,7.5,7.5,7.5"));
  EXPECT_THAT(os::read_file(tree.root() / "out/feedback/a.txt"),
              HasSubstr("safety and efficiency were not checked"));
}

TEST(GradingCalls, ExercisesThatNobodyAnsweredArePointedOut) {
  const ScratchTree tree;
  tree.write("class/a/vector_add.cl", "#include \"refused.h\"");
  const auto summary = [&](const char* selector) {
    return tree
        .run({"grade", tree.root() / "class", "--out", tree.root() / "out", "--outputs-only",
              "--only", selector})
        .output;
  };
  EXPECT_THAT(summary("00"), HasSubstr("Nobody answered 2 of the 3 exercises"));
  EXPECT_THAT(summary("vector_add"),
              testing::AllOf(HasSubstr("Graded 1"), testing::Not(HasSubstr("Nobody"))));
}

TEST(GradesTable, NamesStayTextAndUncheckedIsNoMark) {
  const Exercise exercise = increment_exercise();
  Result unchecked;
  unchecked.output = {0, 10};
  EXPECT_EQ(grades_csv({&exercise}, {{"=1+1", "A, \"B\"", {unchecked}}}),
            "id,name,score,max_score,increment\n'=1+1,\"A, \"\"B\"\"\",unchecked,10,unchecked\n");
}

}  // namespace
}  // namespace gpulab::test
