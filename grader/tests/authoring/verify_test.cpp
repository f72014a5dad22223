#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "grader/authoring/proofs.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

// `gpulab verify` guards every exercise, so each of its proofs must be able to fail.

namespace gpulab::test {
namespace {

using testing::HasSubstr;

class Verifying : public testing::Test {
 protected:
  std::string complaints(Proof::Kind kind) {
    const Course course(tree.root(), {{"00-test", "increment", define}});
    Checker checker(cpu_settings());
    std::string text;
    for (const Proof& proof :
         proofs_for(course, course.exercises().front(), checker.settings(), 99)) {
      text += proof.kind == kind ? proof.attempt(checker) : "";
    }
    return text;
  }

  Exercise (*define)() = increment_exercise;
  ScratchTree tree;
  std::string right = increment_answer("\nif (i < n) out[i] = in[i] + 1;");
  os::Path solution = tree.write("solutions/00-test/increment.cl", right);
};

TEST_F(Verifying, AStubThatPassesIsReported) {
  tree.write("labs/00-test/increment.cl", right);
  EXPECT_THAT(complaints(Proof::Kind::stub), HasSubstr("the stub earns points"));
}

TEST_F(Verifying, ASolutionOverItsOwnBudgetIsReported) {
  os::write_file(solution,
                 increment_answer("for (uint j = 0; i == 0 && j < n; ++j) out[j] = in[j] + 1;"));
  EXPECT_THAT(complaints(Proof::Kind::solution), HasSubstr("over its own budget"));
}

TEST_F(Verifying, AVariantMustDrawItsFindingOnItsLine) {
  tree.write("solutions/00-test/wrong/increment.a.cl",
             increment_answer("// draws: out-of-bounds\nout[i] = in[i] + 1;"));
  tree.write("solutions/00-test/wrong/increment.b.cl", right);
  EXPECT_THAT(complaints(Proof::Kind::wrong_variant),
              testing::AllOf(HasSubstr("a.cl does not draw out-of-bounds on line 1"),
                             HasSubstr("b.cl loses no point")));
}

TEST_F(Verifying, ASerialAnswerMustBeRightAndNotParallel) {
  tree.write("solutions/00-test/wrong/increment.serial.cl", right);
  EXPECT_THAT(complaints(Proof::Kind::serial_answer), HasSubstr("is taken for a parallel answer"));
  tree.write("solutions/00-test/wrong/increment.serial.cl",
             increment_answer("for (uint j = 0; i == 0 && j < n; ++j) out[j] = in[j] + 1;"
                              "  // draws: over-budget\n"));
  EXPECT_EQ(complaints(Proof::Kind::serial_answer), "");
}

TEST_F(Verifying, TheCopyOfAStubCannotDrift) {
  tree.write("labs/00-test/increment.cl", "// TODO");
  tree.write("labs/00-test/definition/increment.stub", "// An older TODO");
  EXPECT_THAT(complaints(Proof::Kind::papers), HasSubstr("increment.stub must be a copy of"));
}

TEST_F(Verifying, TheStatedCostOfTheSolutionMustBeTrue) {
  define = [] {
    Exercise exercise = increment_exercise();
    exercise.budget =
        Budget{{.n = 256}, {{.metric = Metric::sectors, .most = 100, .solution = 60}}};
    return exercise;
  };
  EXPECT_THAT(complaints(Proof::Kind::solution), HasSubstr("the solution takes 64 sectors"));
}

TEST_F(Verifying, AHandoutCannotDriftFromTheBudget) {
  tree.write("labs/00-test/README.md",
             "**10 points:** output 6, safety 2, efficiency 2. **Budget:** at most 99 sectors, "
             "with n = 256 in groups of 64.");
  EXPECT_THAT(complaints(Proof::Kind::papers), HasSubstr("at most 100 sectors"));
}

TEST_F(Verifying, ASurvivingMutantMustBeListed) {
  os::write_file(solution, increment_answer("\nuint spare = 0;\nif (i < n) out[i] = in[i] + 1;"));
  const std::string entry = "increment: uint spare = 0;  =>  uint spare = 1;";
  EXPECT_THAT(
      complaints(Proof::Kind::mutant),
      testing::AllOf(HasSubstr("increment.cl:2: a mutant keeps full marks"), HasSubstr(entry)));
  tree.write("solutions/00-test/equivalent-mutants.txt", entry + "\n  It is never read.\n");
  EXPECT_EQ(complaints(Proof::Kind::mutant), "");
}

TEST(RecordedVerdicts, AChangedAddedOrRemovedFileShowsUntilItIsRewritten) {
  const ScratchTree tree;
  const os::Path solution = tree.write("solutions/00-first-steps/vector_add.cl", right_vector_add);
  const os::Path table = tree.root() / "verdicts.txt";
  const auto verify = [&](std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"verify", "vector_add", "--mutants", "0", "--verdicts", table});
    return tree.run(more).output;
  };
  const os::Path old = tree.write("solutions/00-first-steps/wrong/vector_add.a.cl", "no kernel");
  verify({"--rewrite"});
  EXPECT_THAT(os::read_file(table),
              HasSubstr("\n00-first-steps/vector_add.cl | 10 = 7.5 + 2.5 + 0 | - | - | -\n"));

  os::write_file(solution, replace_all(right_vector_add, "q[i];", "q[i] * (float)1.0;"));
  std::filesystem::rename(old, old.parent_path() / "vector_add.b.cl");
  EXPECT_THAT(verify(),
              testing::AllOf(HasSubstr("now: 10 = 7.5 + 2.5 + 0 | - | - | warning not-portable 4"),
                             HasSubstr("was: no such file"), HasSubstr("now: no such file")));
  verify({"--rewrite"});
  EXPECT_THAT(verify(), testing::AllOf(HasSubstr("Tried"), testing::Not(HasSubstr("was:"))));
}

}  // namespace
}  // namespace gpulab::test
