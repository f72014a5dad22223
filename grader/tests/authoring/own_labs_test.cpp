#include "grader/tests/support/own_labs.hpp"

// An instructor's own folder, from `gpulab new` to a graded class.

namespace gpulab::test::own_labs {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using OwnLabs = Instructor;

TEST_F(OwnLabs, ANewExerciseIsVerifiedAloneAndLeavesTheKitAsItIs) {
  EXPECT_FALSE(fs::exists(os::Path(built_in_root) / "labs/98-trial-run"));
  os::write_file(top / "term/course.toml", "labs = \"../saját labor\"\n");
  const os::ProcessResult verified = run({"verify", "--course", "term/course.toml"});
  EXPECT_EQ(verified.code, 0) << verified.errors;
  EXPECT_THAT(verified.output, AllOf(HasSubstr("Tried 1 solution,"), HasSubstr("all is well")));
  EXPECT_EQ(run({"show", "twice", "--course", "term/course.toml", "--labs", "none"}).code, 2);
}

TEST_F(OwnLabs, AWrongFolderOrALabOfTheKitIsRefused) {
  EXPECT_THAT(run({"list", "--labs", own / "labs"}).errors, HasSubstr("there is no folder"));
  EXPECT_THAT(run({"list", "--labs", built_in_root}).errors, HasSubstr("a folder of their own"));
  EXPECT_THAT(run({"new", "07", "thrice", "--labs", own}).errors,
              HasSubstr("07-reduce is one of the kit's labs"));
  EXPECT_THAT(run({"new", "98", "saxpy", "--labs", own}).errors, HasSubstr("labs/02-map has"));
  EXPECT_THAT(run({"handout", lab / "out", "--only", "98", "--labs", own}).errors,
              HasSubstr("lies in your own labs/"));
  os::write_file(top / "course.toml", "\nlabs = [\"02\"]\n");
  EXPECT_THAT(run({"check", "--course", "course.toml"}).errors,
              HasSubstr("course.toml:2: labs takes the folder"));
}

TEST_F(OwnLabs, ASuggestedCommandNamesTheFolder) {
  EXPECT_THAT(run({"trace", "twice", "--solution", "--labs", own}).output,
              testing::ContainsRegex("gpulab [a-z]+ twice .*--labs 'saját labor'"));
}

TEST_F(OwnLabs, ADraftThatDoesNotCompileStopsOnlyItself) {
  add_broken_draft();
  const os::ProcessResult checked = run({"check", "twice", "--solution", "--labs", own});
  EXPECT_EQ(checked.code, 0);
  EXPECT_THAT(checked.errors, HasSubstr("note: the definition of draft could not be loaded"));
  EXPECT_THAT(run({"show", "draft", "--labs", own}).errors,
              HasSubstr("\nsaját labor/labs/98-trial-run/definition/draft.cpp:1:"));

  const os::ProcessResult verified = run({"verify", "--mutants", "0", "--labs", own});
  EXPECT_EQ(verified.code, 1);
  EXPECT_THAT(verified.output, AllOf(HasSubstr("not_written_yet.hpp"), HasSubstr("1 solution"),
                                     HasSubstr(": 1 fault.")));

  const os::ProcessResult handed = run({"handout", students, "--only", "98", "--labs", own});
  EXPECT_EQ(handed.code, 2);
  EXPECT_THAT(handed.errors, HasSubstr("draft was left out"));
  EXPECT_THAT(run({"list"}, students).output, AllOf(HasSubstr("twice"), Not(HasSubstr("draft "))));

  os::write_file(top / "class/a/twice.cl", os::read_file(solution));
  os::write_file(top / "class/b/draft.cl", "kernel void draft() {}");
  EXPECT_EQ(run({"grade", "class", "--out", "marks", "--only", "98", "--labs", own}).code, 2);
  const std::string results = os::read_file(top / "marks/results.json");
  EXPECT_THAT(results, AllOf(HasSubstr("\"passed\""), HasSubstr("\"unchecked\""),
                             Not(HasSubstr("not_written_yet"))));
}

TEST_F(OwnLabs, StoredResultsFollowTheHeadersOfADefinition) {
  edit(lab / "definition/twice.cpp", "values[i] + 1;", "values[i] + addend;");
  edit(lab / "definition/twice.cpp", "\nnamespace", "#include \"addend.hpp\"\nnamespace");
  os::write_file(lab / "definition/addend.hpp", "constexpr unsigned addend = 1;\n");
  os::write_file(top / "class/a/twice.cl", os::read_file(solution));
  os::write_file(top / "class/a/vector_add.cl", right_vector_add);
  os::write_file(
      top / "course.toml",
      "labs = \"saját labor\"\nexercises = [\"vector_add\", \"98\"]\npoints.twice = 4\n");
  const auto grade = [&] {
    const os::ProcessResult graded =
        run({"grade", "class", "--out", "marks", "--course", "course.toml"});
    return graded.output + graded.errors + os::read_file(top / "marks/grades.csv");
  };
  EXPECT_THAT(grade(), AllOf(HasSubstr("Ran 2 checks"), HasSubstr("a,a,14,14,10,4\n")));

  edit(lab / "definition/addend.hpp", "1", "2");
  EXPECT_THAT(grade(), AllOf(HasSubstr("Ran 1 check, and found 1"), HasSubstr("a,a,10,14,10,0\n")));
}

TEST_F(OwnLabs, ALabWithTheNameOfOneOfTheKitsTakesItsPlace) {
  fs::rename(lab, own / "labs/02-map");
  const os::ProcessResult listed = run({"list", "02", "--labs", own});
  EXPECT_THAT(listed.output, AllOf(HasSubstr("twice"), Not(HasSubstr("saxpy"))));
  EXPECT_THAT(listed.errors, AllOf(HasSubstr("take the place of the kit's"), HasSubstr("saxpy")));
}

}  // namespace
}  // namespace gpulab::test::own_labs
