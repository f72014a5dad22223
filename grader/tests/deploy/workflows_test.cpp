#include "grader/deploy/handout/workflows.hpp"

#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::workflows {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* github = ".github/workflows/self-check.yml";
constexpr const char* gitlab = ".gitlab-ci.yml";
constexpr const char* answer = "labs/00-first-steps/vector_add.cl";

class HandoutWorkflows : public testing::Test {
 protected:
  std::string hand_out(std::vector<std::string> options) {
    options.insert(options.begin(), {"handout", students_});
    const os::ProcessResult result =
        scratch_.run(options, {{"GPULAB_ROOT", Course::built_in().root()}});
    EXPECT_EQ(result.code, 0) << result.errors;
    return result.output;
  }

  /// Runs the last step of a workflow. The launcher would build for minutes, so a script that
  /// starts the program under test takes its place.
  os::ProcessResult push(const char* workflow, const std::string& launcher = "") {
    os::ProcessRequest request = scratch_.request({}, {{"GPULAB_ROOT", students_}});
    request.environment["PROGRAM"] = request.command.front();
    os::write_file(students_ / "gpulab",
                   launcher + "\n[ \"$1\" != --yes ] || shift\nexec \"$PROGRAM\" \"$@\"\n");
    const std::string last = split_lines(os::read_file(students_ / workflow)).back();
    const std::string step = replace_all(last.substr(last.find("- ") + 2), "run: ", "");
    request.command = {"env", "-C", students_, "sh", "-ec", step};
    return os::run_process(request);
  }

  ScratchTree scratch_;
  os::Path students_ = scratch_.root() / "my repository";
};

TEST_F(HandoutWorkflows, ComeOnRequestAndStayWithTheirEdits) {
  hand_out({"--only", "vector_add"});
  EXPECT_FALSE(fs::exists(students_ / gitlab));
  EXPECT_THAT(hand_out({"--only", "vector_add", "--workflows"}), HasSubstr("3 files added"));

  os::write_file(students_ / gitlab, "ours");
  EXPECT_THAT(hand_out({"--only", "saxpy"}),
              AllOf(HasSubstr("Kept .gitlab-ci.yml"), HasSubstr("0 removed, 1 kept")));
  EXPECT_EQ(os::read_file(students_ / gitlab), "ours");
  EXPECT_TRUE(fs::exists(students_ / github));
  EXPECT_TRUE(fs::exists(students_ / self_check_in_tree));
}

TEST_F(HandoutWorkflows, OnlyAStartedAnswerThatDoesNotPassFailsTheRun) {
  hand_out({"--only", "vector_add", "--only", "saxpy", "--workflows"});
  const os::ProcessResult untouched = push(github);
  EXPECT_EQ(untouched.code, 0) << untouched.errors;
  EXPECT_THAT(untouched.output, HasSubstr("Passed: 0. Not started: 2. Not passed: none."));

  os::write_file(students_ / answer, right_vector_add);
  const os::ProcessResult right = push(gitlab);
  EXPECT_EQ(right.code, 0) << right.output;
  EXPECT_THAT(right.output, HasSubstr("Passed: 1. Not started: 1."));

  os::write_file(students_ / answer, replace_all(right_vector_add, "i < n", "i <= n"));
  const os::ProcessResult wrong = push(github);
  EXPECT_EQ(wrong.code, 1);
  EXPECT_THAT(wrong.output,
              AllOf(HasSubstr("vector_add.cl:4: error"), HasSubstr("Not passed: vector_add.")));

  fs::remove(students_ / answer);
  EXPECT_EQ(push(gitlab).code, 1);
}

TEST_F(HandoutWorkflows, ABuildOrACheckThatBreaksIsNoSuccess) {
  hand_out({"--only", "vector_add", "--only", "saxpy", "--workflows"});
  const os::ProcessResult unbuilt = push(github, "exit 2");
  EXPECT_EQ(unbuilt.code, 2);
  EXPECT_THAT(unbuilt.output, Not(HasSubstr("Passed")));
  EXPECT_EQ(push(github, "case $4 in vector_add) exit 2 ;; saxpy) exit 1 ;; esac").code, 2);
}

}  // namespace
}  // namespace gpulab::test::workflows
