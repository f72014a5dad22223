#include "grader/lms/times.hpp"
#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::lateness_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using namespace std::chrono_literals;

TEST(Times, AreReadInEverySpellingThatIsClear) {
  const std::chrono::sys_seconds meant = std::chrono::sys_days(2027y / 3 / 14) + 22h + 5min;
  for (const char* text :
       {"2027-03-14 23:05", "2027-03-14T22:05:00Z", "2027-03-14 17:05:00 -0500",
        "2027. 03. 14. 23:05:00", "14.3.2027 23:05", "14/03/2027 23:05", "3/14/2027 11:05 PM",
        "Sunday, 14 March 2027, 11:05 PM", "Mar 14, 2027 11:05pm"}) {
    EXPECT_EQ(parse_moment(text, 60min), meant) << text;
  }
  for (const char* text : {"2027-03-14", "1/3/2027 10:00", "2027-02-30 10:00", "2027-03-14 25:00",
                           "46460.96", "yesterday"}) {
    EXPECT_FALSE(parse_moment(text, 60min)) << text;
  }
}

class Late : public TermOffice {
 protected:
  os::ProcessResult grade_under(const std::string& more_rules,
                                std::vector<std::string> more = {}) const {
    write("course.toml",
          "[late]\ndeadline = 2027-03-01T23:59:00+01:00\ngrace_minutes = 10\nper_day = 10\n"
          "cap = 35\n" +
              more_rules);
    more.insert(more.end(), {"--course", "course.toml"});
    return grade(more);
  }
};

TEST_F(Late, EachDayThatHasBegunCostsItsShareUpToTheCap) {
  for (const char* student : {"a", "b", "c", "d", "e", "f", "g"}) {
    hand_in(student, right);
  }
  write("times.csv",
        "student;time\na;2027-03-02 00:09\nb;2027-03-02 00:10\nc;2027-03-02 23:59\n"
        "d;2027-03-03 00:00\ne;2027-04-01 00:00\nf;2027-03-06 12:00\n");
  const os::ProcessResult result =
      grade_under("times = \"times.csv\"\n[late.extensions]\nF = 2027-03-05T23:59:00+01:00\n");
  EXPECT_EQ(column("score"), "a=10 b=9 c=9 d=8 e=6.5 f=9 g=10");
  EXPECT_EQ(column("minutes_late"), "a=0 b=11 c=1440 d=1441 e=43201 f=721 g=0");
  EXPECT_THAT(result.output, HasSubstr("g: it is not known when it came; nothing was taken off"));
  EXPECT_EQ(results()["students"][1]["late"],
            nlohmann::json({{"seconds", 660}, {"percent", 10}, {"penalty", 1}}));
  EXPECT_THAT(read("marks/feedback/d.txt"), HasSubstr("late: 20% of the exercises' points"));
}

TEST_F(Late, CanvasSaysThatItCameLateButNotByHowMuch) {
  write("class/one_4711_90210_vector_add.cl", right);
  write("class/two_LATE_4712_90211_vector_add.cl", right);
  EXPECT_THAT(grade_under("").output,
              AllOf(HasSubstr("4712: Canvas says that it came late, but not by how much"),
                    Not(HasSubstr("4711: "))));
  EXPECT_EQ(column("score"), "4711=10 4712=10");
  EXPECT_EQ(column("minutes_late"), "4711=0 4712=unknown");
}

TEST_F(Late, MoodlesWorksheetTellsHowLateAndWithNoPolicyNothingIsTakenOff) {
  write("class/One_11_assignsubmission_file/vector_add.cl", right);
  write("class/Two_12_assignsubmission_file/vector_add.cl", right);
  write("sheet.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade\n"
        "Participant 11,One,Submitted for grading - 2 days 2 hours late,,10\n"
        "Participant 12,Two,Draft (not submitted),,10\n");
  EXPECT_THAT(grade({"--gradebook", "sheet.csv"}).output,
              AllOf(HasSubstr("11: it came 2 days 2 hours late; nothing was taken off"),
                    HasSubstr("12: it is a draft"), HasSubstr("upload the worksheet first")));
  EXPECT_EQ(column("score"), "11=10 12=10");
  grade_under("", {"--gradebook", "sheet.csv"});
  EXPECT_EQ(column("Grade", "marks/moodle-worksheet.csv"), "Participant 11=7 Participant 12=10");
}

TEST_F(Late, AClonesLastCommitBeforeTheDeadlineIsGraded) {
  for (const char* clone : {"class/lab-1-early", "class/lab-1-excused"}) {
    commit(clone, wrong, "2027-03-01T20:00:00+01:00");
    commit(clone, right, "2027-03-03T10:00:00+01:00");
  }
  commit("class/lab-1-late", right, "2027-03-03T10:00:00+01:00");
  write("roster.csv", "id,github\nA1,early\nA2,excused\nA3,late\n");
  EXPECT_EQ(grade({"--roster", "roster.csv"}).code, 0);
  EXPECT_EQ(column("score"), "A1=10 A2=10 A3=10");
  EXPECT_THAT(
      grade_under("[late.extensions]\nA2 = 2027-03-04T00:00:00+01:00\n", {"--roster", "roster.csv"})
          .output,
      HasSubstr("A1: the last commit before the deadline was graded, and not the 1 commit after"));
  EXPECT_EQ(column("score"), "A1=0 A2=10 A3=8");
}

TEST_F(Late, WhatWouldBeAGuessIsRefusedWithItsLine) {
  hand_in("a", right);
  write("times.csv", "student,time\na,1/3/2027 10:00\n");
  EXPECT_THAT(grade_under("times = \"times.csv\"\n").errors,
              HasSubstr("times.csv:2: \"1/3/2027 10:00\" is not a clear date"));
  write("course.toml", "[late]\ndeadline = 2027-03-01T23:59:00\n");
  EXPECT_THAT(refusal({"--course", "course.toml"}),
              HasSubstr("course.toml:2: a deadline needs a date, a time and its offset"));
}

}  // namespace
}  // namespace gpulab::test::lateness_tests
