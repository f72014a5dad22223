#include "base/os/system.hpp"
#include "course/course.hpp"
#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::output_folder_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OutputFolder : public TermOffice {
 protected:
  void SetUp() override {
    hand_in("s1", right);
    hand_in("s2", wrong);
  }
  /// The folder that the summary names, which must be the only one.
  [[nodiscard]] os::Path kept_aside(const os::ProcessResult& result) const {
    const std::vector<os::Path> folders = os::list_folder(path("marks/earlier"));
    EXPECT_EQ(folders.size(), 1U);
    os::Path folder = "marks/earlier" / folders.at(0).filename();
    EXPECT_THAT(result.output, HasSubstr("are kept in " + folder.string()));
    return folder;
  }

  const std::string sheet =
      "Student;ID;SIS Login ID;Section;Lab (1)\nPoints Possible;;;;7\nA;1;s1;X;27\nB;2;s2;X;6,5\n";
};

TEST_F(OutputFolder, ACellThatHeldAMarkIsListedAndCanBeKept) {
  write("sheet.csv", sheet);
  write("a.csv", "student,exercise,points\ns2,,5\n");
  EXPECT_THAT(grade({"--gradebook", "sheet.csv", "--adjust", "a.csv"}).output,
              HasSubstr("  A (1): 27 to 7\n"));
  EXPECT_THAT(read("marks/canvas-gradebook.csv"), HasSubstr("A;1;s1;X;7\nB;2;s2;X;3,5\n"));
  EXPECT_THAT(grade({"--gradebook", "sheet.csv", "--keep-marks"}).output,
              HasSubstr("A (1): 27 stays"));
  EXPECT_EQ(read("marks/canvas-gradebook.csv"), sheet);
}

TEST_F(OutputFolder, NoInputIsEverWrittenTo) {
  write("marks/grades.csv", sheet);
  for (const char* option : {"--gradebook", "--roster", "--adjust"}) {
    EXPECT_THAT(grade({option, "marks/../marks/grades.csv"}).errors,
                HasSubstr("an input must never be replaced"));
  }
  EXPECT_EQ(read("marks/grades.csv"), sheet);
}

TEST_F(OutputFolder, NoStaleFileIsLeftToUpload) {
  write("sheet.csv", sheet);
  grade({"--gradebook", "sheet.csv"});
  EXPECT_TRUE(has(kept_aside(grade()) / "canvas-gradebook.csv"));
  EXPECT_FALSE(has("marks/canvas-gradebook.csv"));
}

TEST_F(OutputFolder, MarksOfAnotherClassAreKeptAsideAndOtherFilesStay) {
  grade();
  write("marks/feedback/s1-comments.txt", "by an assistant");
  EXPECT_EQ(grade().code, 0);
  EXPECT_FALSE(has("marks/earlier"));

  write("more/s3/vector_add.cl", right);
  const os::Path earlier = kept_aside(grade({}, "more"));
  EXPECT_EQ(column("score", earlier / "grades.csv"), "s1=10 s2=0");
  EXPECT_TRUE(has(earlier / "feedback/s2.txt"));
  EXPECT_EQ(column("score"), "s3=10");
  EXPECT_FALSE(has("marks/feedback/s2.txt"));
  EXPECT_EQ(read("marks/feedback/s1-comments.txt"), "by an assistant");
}

TEST_F(OutputFolder, AnExportThatSomebodyEditedIsKept) {
  grade();
  write("marks/feedback/s1.txt", "edited");
  EXPECT_EQ(read(kept_aside(grade()) / "feedback/s1.txt"), "edited");
}

TEST_F(OutputFolder, AFailedWriteLeavesTheExportsOfOneRun) {
  grade();
  const std::string before = read("marks/grades.csv") + read("marks/feedback/s2.txt");
  write("a.csv", "student,exercise,points\ns2,,5\n");
  // The feedback fits under this limit, and the report does not.
  const std::string program = os::Path(os::own_executable()).replace_filename("gpulab");
  const os::ProcessResult cut =
      os::run_process({.command = {"sh", "-c", "ulimit -f 16; exec \"$@\"", "sh", program, "grade",
                                   path("class"), "--out", path("marks"), "--only", "vector_add",
                                   "--device", "none", "--adjust", path("a.csv")},
                       .environment = {{"GPULAB_ROOT", path("")}}});
  EXPECT_TRUE(cut.ending != os::Ending::exited || cut.code != 0);
  EXPECT_EQ(read("marks/grades.csv") + read("marks/feedback/s2.txt"), before);
  EXPECT_EQ(grade({"--adjust", "a.csv"}).code, 0);
  EXPECT_EQ(column("score"), "s1=10 s2=5");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path("marks"))) {
    EXPECT_THAT(entry.path().string(), AllOf(Not(HasSubstr(".tmp")), Not(HasSubstr(".draft"))));
  }
}

TEST_F(OutputFolder, OneOfTheFirstReleaseOpensInTotalsAndInGrade) {
  std::filesystem::copy(Course::built_in().root() / "grader/tests/publish/first-release",
                        path("marks"), std::filesystem::copy_options::recursive);
  EXPECT_EQ(run({"totals", "marks", "--out", "term"}).code, 0);
  EXPECT_EQ(column("percent", "term/totals.csv"), "s1=100 s2=0");

  const std::string feedback = read("marks/feedback/s2.txt");
  hand_in("s2", right);
  const os::ProcessResult result = grade();
  EXPECT_THAT(result.output, HasSubstr("1 mark changed since the earlier run:\n"
                                       "  s2  vector_add  0/10 -> 10/10"));
  EXPECT_EQ(read(kept_aside(result) / "feedback/s2.txt"), feedback);
}

TEST_F(OutputFolder, AFailedWriteToStandardOutputIsAnError) {
  const std::string program = os::Path(os::own_executable()).replace_filename("gpulab");
  const os::ProcessResult result =
      os::run_process({.command = {"sh", "-c", "exec \"$0\" show vector_add >/dev/full", program}});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("standard output"));
}

}  // namespace
}  // namespace gpulab::test::output_folder_tests
