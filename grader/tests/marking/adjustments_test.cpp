#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::adjustment_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Adjusting : public TermOffice {
 protected:
  void SetUp() override {
    hand_in("s1", right);
    hand_in("s2", broken);
  }
  [[nodiscard]] std::string refusal_of(const std::string& rows) const {
    write("bad.csv", header + rows);
    return refusal({"--adjust", "bad.csv"});
  }

  const std::string header = "student,exercise,points,comment,by\n";
};

TEST_F(Adjusting, RowsSetAddAndCommentAndEveryExportShowsBothMarks) {
  write("a.csv", header +
                     "s2,vector_add,+1,,AB\ns2,vector_add,7,Only a semicolon.,AB\n"
                     "s1,,-2.5,Copied a line.,CD\ns1,vector_add,,Neat.,CD\n");
  write("sheet.csv",
        "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,20\nA,1,s1,X,\nB,2,s2,X,\n");
  ASSERT_EQ(grade({"--adjust", "a.csv", "--gradebook", "sheet.csv"}).code, 0);
  EXPECT_THAT(read("marks/grades.csv"),
              testing::StartsWith("id,name,score,max_score,vector_add,automatic_score,"));
  EXPECT_EQ(column("score"), "s1=7.5 s2=8");
  EXPECT_EQ(column("vector_add"), "s1=10 s2=8");
  EXPECT_EQ(column("automatic_score"), "s1=10 s2=0");
  EXPECT_EQ(column("Lab (1)", "marks/canvas-gradebook.csv"), "Points Possible=20 A=15 B=16");
  const nlohmann::json second = results()["students"][1];
  EXPECT_EQ(second["score"], 8);
  EXPECT_EQ(second["exercises"][0]["automatic_score"], 0);
  EXPECT_EQ(second["adjustments"][1]["by"], "AB");
  const auto tells_both = AllOf(HasSubstr("Total 8/10"), HasSubstr("automatic mark: 0/10"),
                                HasSubstr("vector_add: set to 7. Only a semicolon. (AB)"));
  EXPECT_THAT(read("marks/feedback/s2.txt"), tells_both);
  EXPECT_THAT(read("marks/report.html"), tells_both);
}

TEST_F(Adjusting, AFileMayBeSavedAsASpreadsheetDoes) {
  write("a.csv",
        "\xEF\xBB\xBFWeek 3;;;;\r\n;;;;\r\n Student ;Exercise;POINTS;Comment;By\r\n;;;;\r\n"
        "S2;Vector_Add;7,5;=1+1 <u>;\r\ns1;;'-1;;\r\n");
  ASSERT_EQ(grade({"--adjust", "a.csv", "--adjust", "a.csv"}).code, 0);
  EXPECT_EQ(column("score"), "s1=9 s2=7.5");
  EXPECT_THAT(read("marks/report.html"), AllOf(HasSubstr("=1+1 &lt;u&gt;"), Not(HasSubstr("<u>"))));
}

TEST_F(Adjusting, ARowAtFaultIsAnErrorWithItsLine) {
  EXPECT_THAT(refusal_of("s1,,1,,\n\ns9,,1,,\n"),
              HasSubstr("bad.csv:4: there is no student \"s9\""));
  EXPECT_THAT(refusal_of("s1,vector_ad,1,,\n"),
              AllOf(HasSubstr("bad.csv:2: there is no exercise"), HasSubstr("mean vector_add?")));
  EXPECT_THAT(refusal_of("s1,vector_add,many,,\n"), HasSubstr("bad.csv:2: \"many\" is not a"));
  EXPECT_THAT(refusal_of("s1,vector_add,11,,\n"), HasSubstr("11 is more than the 10 points"));
  EXPECT_THAT(refusal_of("s1,vector_add,7,5,Good,AB\n"), HasSubstr("bad.csv:2: "));
  EXPECT_THAT(refusal_of("s1,vector_add,1,,\ns1,vector_add,2,,\n"),
              HasSubstr("bad.csv:3: this sets vector_add of s1 to 2, but bad.csv:2 sets it to 1"));
}

TEST_F(Adjusting, ARowWhoseAnswerHasChangedIsFlaggedOnEveryRun) {
  write("week/a.csv", header + "s2,vector_add,7,,\ns1,vector_add,9,,\n");
  write("week/course.toml", "adjust = \"a.csv\"\n");
  EXPECT_THAT(grade({"--course", "week/course.toml"}).output, Not(HasSubstr("has changed")));
  hand_in("s2", wrong);
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(grade({"--course", "week/course.toml"}).output,
                AllOf(HasSubstr("s2: the answer has changed since week/a.csv:2"),
                      Not(HasSubstr("s1: the answer"))));
  }
  EXPECT_EQ(column("score"), "s1=9 s2=7");
  EXPECT_EQ(results()["students"][1]["adjustments"][0]["outdated"], true);
}

TEST_F(Adjusting, AnItemByHandLeavesTheTotalOpenUntilItHasPoints) {
  write("a.csv", header + "s1,Oral,4,,\n");
  write("course.toml", "adjust = [\"a.csv\"]\n[by_hand]\noral = 5\n");
  EXPECT_THAT(grade({"--course", "course.toml"}).output, HasSubstr("s2: oral has no points yet"));
  EXPECT_EQ(column("score"), "s1=14 s2=unchecked");
  EXPECT_EQ(column("max_score"), "s1=15 s2=15");
  EXPECT_EQ(column("oral"), "s1=4 s2=unchecked");
}

TEST_F(Adjusting, ResultsHoldTheirHashesAndARegradeSaysWhy) {
  write("course.toml", "seed = 5\n");
  grade({"--course", "course.toml"});
  const auto sha256sum = [&](const char* file) {
    return os::run_process({.command = {"sha256sum", path(file)}}).output.substr(0, 64);
  };
  const nlohmann::json first = results();
  EXPECT_EQ(first["course_sha256"], sha256sum("course.toml"));
  EXPECT_EQ(first["students"][1]["exercises"][0]["source_sha256"],
            sha256sum("class/s2/vector_add.cl"));
  EXPECT_THAT(run({"--version"}).output, HasSubstr(first["kit_version"].get<std::string>()));
  EXPECT_EQ(first["graded_at"], "2027-01-15T08:00:00Z");

  hand_in("s2", right);
  write("a.csv", header + "s1,vector_add,-1,,\n");
  write("course.toml", "seed = 5\nadjust = \"a.csv\"\n");
  EXPECT_THAT(
      grade({"--course", "course.toml"}).output,
      HasSubstr("  s1  vector_add  10/10 -> 9/10; an adjustment\n"
                "  s2  vector_add  0/10 -> 10/10; another answer; errors gone: build-error\n"
                "For the whole class, the course file has changed.\n"));
}

}  // namespace
}  // namespace gpulab::test::adjustment_tests
