#include <gmock/gmock.h>

#include "course/course.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::submitting {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Submitting, GradeGivesTheZipTheScoreThatSubmitSaid) {
  const ScratchTree tree;
  tree.write("labs/00-first-steps/vector_add.cl", right_vector_add);
  tree.write("labs/00-first-steps/index_space.cl", "not yet C");
  const os::Path zip = tree.root() / "class/AB12CD.zip";
  const os::ProcessResult packed = tree.run({"submit", "00", "--output", zip});
  ASSERT_EQ(packed.code, 0) << packed.errors;
  EXPECT_THAT(packed.output, AllOf(HasSubstr("Packed 2 answers"), HasSubstr("Total 10/30"),
                                   HasSubstr("gpulab check index_space\n")));
  EXPECT_THAT(os::read_file(zip),
              AllOf(HasSubstr("labs/00-first-steps/vector_add.cl"), Not(HasSubstr("grid_stride"))));

  const os::Path out = tree.root() / "marks";
  const os::ProcessResult graded =
      tree.run({"grade", zip.parent_path(), "--out", out, "--only", "00"},
               {{"GPULAB_ROOT", Course::built_in().root()}});
  ASSERT_EQ(graded.code, 0) << graded.errors;
  EXPECT_THAT(os::read_file(out / "grades.csv"), HasSubstr("AB12CD,10,30,10,0,0\n"));
  EXPECT_THAT(os::read_file(out / "report.html"), HasSubstr("1 student and 3 exercises"));
  EXPECT_EQ(os::read_file(out / "similarity/answers/AB12CD/vector_add.cl"), right_vector_add);
  EXPECT_THAT(tree.run({"grade", out / "similarity/answers", "--out", out}).errors,
              HasSubstr("similarity/answers is what grading writes"));

  std::filesystem::rename(zip, zip.parent_path() / "EF34GH.zip");
  EXPECT_EQ(tree.run({"grade", zip.parent_path(), "--out", out, "--only", "00"},
                     {{"GPULAB_ROOT", Course::built_in().root()}})
                .code,
            0);
  EXPECT_THAT(os::list_folder(out / "similarity/answers"),
              testing::ElementsAre(out / "similarity/answers/EF34GH"));
}

TEST(SubmitCalls, NothingStartedOrAnotherKindOfFileIsRefused) {
  const ScratchTree tree;
  const os::Path zip = tree.root() / "answers.zip";
  EXPECT_THAT(tree.run({"submit", "00", "--output", zip}).errors, HasSubstr("nothing to hand in"));
  EXPECT_FALSE(std::filesystem::exists(zip));
  const os::Path answer = tree.write("labs/00-first-steps/vector_add.cl", right_vector_add);
  EXPECT_THAT(tree.run({"submit", "--output", answer}).errors, HasSubstr("ends in .zip"));
  EXPECT_EQ(os::read_file(answer), right_vector_add);
}

TEST(SubmitCalls, AMachineThatCannotCheckStillPacks) {
  const ScratchTree tree;
  tree.write("labs/00-first-steps/vector_add.cl", right_vector_add);
  const os::Path zip = tree.root() / "answers.zip";
  const os::ProcessResult run = tree.run({"submit", "00", "--output", zip, "--device", "absent"});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.output, HasSubstr("Packed 1 answer"));
  EXPECT_THAT(os::read_file(zip), HasSubstr("vector_add.cl"));
}

}  // namespace
}  // namespace gpulab::test::submitting
