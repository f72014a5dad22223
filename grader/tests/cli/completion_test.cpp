#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::completing {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using Words = std::vector<std::string>;

class Completion : public testing::Test {
 protected:
  /// What the Tab key offers in Bash for the last of the words. "FILES" stands for files' names.
  [[nodiscard]] Words offers(const Words& words) const {
    os::ProcessRequest request = tree.request(words);
    request.command.insert(request.command.begin(),
                           {"bash", "-c", R"(
                              source "$0"
                              compopt() { echo FILES; }
                              COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                              read -r _ _ function _ < <(complete -p gpulab)
                              "$function" "$1"
                              for word in "${COMPREPLY[@]}"; do echo "$word"; done)",
                            Course::built_in().root() / "common/cli/completion.bash"});
    const os::ProcessResult result = os::run_process(request);
    EXPECT_EQ(result.errors, "");
    return split_lines(result.output);
  }

  ScratchTree tree;
};

TEST_F(Completion, OffersEveryCommandAndOption) {
  const Words names = offers({""});
  for (const Command& command : all_commands()) {
    EXPECT_THAT(names, Contains(command.name));
    const Words options = offers({command.name, "--"});
    for (const Option& option : command.options) {
      EXPECT_THAT(options, Contains(option.name).Times(option.is_positional() ? 0 : 1));
    }
  }
  EXPECT_THAT(offers({"ch"}), ElementsAre("check"));
  EXPECT_THAT(offers({"--v"}), ElementsAre("--version"));
  EXPECT_THAT(offers({"nonsense", ""}), IsEmpty());
}

TEST_F(Completion, OffersWhatFitsThePlace) {
  EXPECT_THAT(offers({"check", "saxpy", "--json", "vector_a"}), ElementsAre("vector_add"));
  EXPECT_THAT(offers({"check", "reduce"}), AllOf(Contains("reduce"), Contains("reduce_sum")));
  EXPECT_THAT(offers({"hint", "reduce"}), AllOf(Not(Contains("reduce")), Contains("reduce_sum")));
  EXPECT_THAT(offers({"hint", "saxpy", ""}), ElementsAre("--help", "--labs"));
  EXPECT_THAT(offers({"explain", "--seed", "2", "vector_a"}), ElementsAre("vector_add"));
  EXPECT_THAT(offers({"grade", "--only", "07"}), ElementsAre("07-reduce"));
  EXPECT_THAT(offers({"grade", "--only", "=", "07"}), ElementsAre("07-reduce"));
  EXPECT_THAT(offers({"check", "--device", "="}), ElementsAre("cpu", "gpu", "none"));
  EXPECT_THAT(offers({"check", "--seed", ""}), IsEmpty());
  EXPECT_THAT(offers({"check", "--file", "vector_a"}), ElementsAre("FILES"));
  EXPECT_THAT(offers({"check", "labs/"}), ElementsAre("FILES"));
  EXPECT_THAT(offers({"grade", ""}), ElementsAre("FILES"));
}

TEST_F(Completion, TheLauncherStartsNoBuildForIt) {
  const os::Path launcher =
      tree.write("gpulab", os::read_file(Course::built_in().root() / "gpulab"));
  std::filesystem::create_directory(tree.root() / "grader");
  const os::ProcessRequest request{.command = {"sh", launcher, "--complete", "ch"}};
  EXPECT_EQ(os::run_process(request).output, "");
  EXPECT_FALSE(std::filesystem::exists(tree.root() / "build"));

  // A launcher that merely fails would have passed so far.
  std::filesystem::permissions(tree.write("build/bin/gpulab", "#!/bin/sh\necho \"$@\"\n"),
                               std::filesystem::perms::owner_all);
  EXPECT_EQ(os::run_process(request).output, "--complete ch\n");
}

}  // namespace
}  // namespace gpulab::test::completing
