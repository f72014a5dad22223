#include <fmt/core.h>

#include "grader/tests/support/packing.hpp"
#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::term_tests {
namespace {

using testing::HasSubstr;

/// The synthetic term of docs/term.md: Canvas, Moodle, git and Canvas again.
class SyntheticTerm : public TermOffice {
 protected:
  void grade_week(int number, const std::string& input, std::vector<std::string> more = {}) const {
    const std::string week = "week" + std::to_string(number);
    more.insert(more.end(), {"--course", week + ".toml"});
    const os::ProcessResult result = grade(more, input, "marks/" + week);
    ASSERT_EQ(result.code, 0) << result.output << result.errors;
  }
  void course_file(int number, const std::string& top, const std::string& late = "") const {
    write(fmt::format("week{}.toml", number),
          fmt::format("roster = \"roster.csv\"\n{}\n[late]\ndeadline = 2027-03-{}T23:59:00+01:00\n"
                      "grace_minutes = 15\nper_day = 10\ncap = 50\n{}",
                      top, 3 + 7 * number, late));
  }

  void canvas_with_two_assistants() const {
    write("week1.zip", pack({{"one_101_9001_vector_add.cl", right},
                             {"two_102_9002_vector_add.cl", broken},
                             {"pair_103_9003_vector_add.cl", right},
                             {"five_105_9004_vector_add.cl", wrong}}));
    write("canvas.csv",
          "Student,ID,SIS Login ID,Section,Lab 1 (1),Lab 4 (4)\nPoints Possible,,,,10,30\n"
          "One,101,one,A,,\nTwo,102,two,A,,\nThree,103,three,A,,\nFour,104,four,A,,\n"
          "Five,105,five,A,,\n");
    const std::vector<std::string> sheet{"--gradebook", "canvas.csv", "--column", "Lab 1"};
    course_file(1, "");
    grade_week(1, "week1.zip", sheet);
    write("ab.csv", "student,exercise,points,comment,by\nS2,vector_add,8,A semicolon.,AB\n");
    write("cd.csv", "student;exercise;points;comment;by\nfive;vector_add;2,5;A sign.;CD\n");
    course_file(1, "adjust = [\"ab.csv\", \"cd.csv\"]");
    grade_week(1, "week1.zip", sheet);
  }

  void moodle_with_an_extension() const {
    write("week2.zip", pack({{"One_11_assignsubmission_file/vector_add.cl", right},
                             {"Two_12_assignsubmission_file/vector_add.cl", right},
                             {"Four_14_assignsubmission_file/vector_add.cl", right}}));
    write("moodle.csv",
          "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
          "Participant 11,One,one@example.org,Submitted for grading - 2 days 3 hours late,,10\n"
          "Participant 12,Two,two@example.org,Submitted for grading - 2 days 3 hours late,,10\n"
          "Participant 13,Three,three@example.org,No submission,,10\n"
          "Participant 14,Four,four@example.org,Submitted for grading - 5 mins late,,10\n"
          "Participant 15,Five,five@example.org,No submission,,10\n");
    course_file(2, "", "[late.extensions]\nS1 = 2027-03-20T23:59:00+01:00\n");
    grade_week(2, "week2.zip", {"--gradebook", "moodle.csv"});
  }

  void git_with_a_regrade_request() const {
    commit("week3/lab-3-gh-one", wrong, "2027-03-24T20:00:00+01:00");
    commit("week3/lab-3-gh-one", right, "2027-03-26T20:00:00+01:00");
    commit("week3/lab-3-gh-two", right, "2027-03-25T20:00:00+01:00");
    commit("week3/lab-3-gh-three", broken, "2027-03-24T20:00:00+01:00");
    commit("week3/lab-3-gh-five", right, "2027-03-24T23:00:00+01:00");
    course_file(3, "");
    grade_week(3, "week3");
    write("request.csv", "student,exercise,points\nS3,vector_add,6\nS4,vector_add,6\n");
    course_file(3, "adjust = \"request.csv\"");
    grade_week(3, "week3");
  }

  void canvas_with_a_resubmission_and_an_oral_check() const {
    write("week4/one_101_9101_vector_add.cl", right);
    write("week4/two_102_9102_vector_add.cl", wrong);
    write("week4/pair_103_9103_vector_add.cl", right);
    write("week4/five_105_9104_vector_add.cl", wrong);
    write("oral.csv",
          "student,exercise,points\nS1,oral,9\nS2,oral,5\nS3,oral,10\nS4,oral,2\nS5,oral,4\n");
    const std::string top =
        "adjust = \"oral.csv\"\n[points]\nvector_add = 20\n[by_hand]\noral = 10";
    const std::vector<std::string> sheet{"--gradebook", "canvas.csv", "--column", "Lab 4"};
    course_file(4, top);
    grade_week(4, "week4", sheet);
    write("week4/two_LATE_102_9200_vector_add-1.cl", right);
    write("times.csv", "student,time\ntwo,2027-04-09 10:00\n");
    course_file(4, top, "times = \"times.csv\"\n");
    grade_week(4, "week4", sheet);
  }
};

TEST_F(SyntheticTerm, GoesFromDownloadsToFinalGrades) {
  write("roster.csv",
        "id,name,login,email,github,pair\nS1,One,one,one@example.org,gh-one,\n"
        "S2,Two,two,two@example.org,gh-two,\nS3,Three,three,three@example.org,gh-three,p\n"
        "S4,Four,four,four@example.org,gh-four,p\nS5,Five,five,five@example.org,gh-five,\n");
  canvas_with_two_assistants();
  moodle_with_an_extension();
  git_with_a_regrade_request();
  canvas_with_a_resubmission_and_an_oral_check();
  write("term.toml",
        "drop_lowest = 1\n[[week]]\nfolder = \"marks/week1\"\n[[week]]\nfolder = \"marks/week2\"\n"
        "[[week]]\nfolder = \"marks/week3\"\n"
        "[[week]]\nfolder = \"marks/week4\"\nweight = 2\nmay_drop = false\n"
        "[grades]\n5 = 85\n4 = 70\n3 = 55\n2 = 40\n1 = 0\n");
  ASSERT_EQ(run({"totals", "term.toml", "--out", "totals"}).code, 0);

  // Worked out from the manual's rules, without the program:
  //       week 1  week 2          week 3        week 4, twice           total
  //   S1  100     100, excused    0, dropped    (20 + 9) / 30           (200 + 193.33) / 4
  //   S2  80      70, dropped     90, a day     (20 - 50% + 5) / 30     (170 + 100) / 4
  //   S3  100     100, in grace   60, dropped   (20 + 10) / 30          (200 + 200) / 4
  //   S4  100     100             60, dropped   (20 + 2) / 30           (200 + 146.67) / 4
  //   S5  25      0, dropped      100           (0 + 4) / 30            (125 + 26.67) / 4
  const os::Path table = "totals/totals.csv";
  EXPECT_EQ(column("week1", table), "S1=100 S2=80 S3=100 S4=100 S5=25");
  EXPECT_EQ(column("week2", table), "S1=100 S2=70 S3=100 S4=100 S5=0");
  EXPECT_EQ(column("week3", table), "S1=0 S2=90 S3=60 S4=60 S5=100");
  EXPECT_EQ(column("week4", table), "S1=96.67 S2=50 S3=100 S4=73.33 S5=13.33");
  EXPECT_EQ(column("percent", table), "S1=98.33 S2=67.5 S3=100 S4=86.67 S5=37.92");
  EXPECT_EQ(column("grade", table), "S1=5 S2=3 S3=5 S4=5 S5=1");

  EXPECT_EQ(column("Lab 4 (4)", "marks/week4/canvas-gradebook.csv"),
            "Points Possible=30 One=29 Two=15 Three=30 Four=22 Five=4");
  EXPECT_THAT(read("marks/week3/changed-marks.txt"),
              HasSubstr("S3  vector_add  0/10 -> 6/10; an adjustment"));
  EXPECT_THAT(read("marks/week4/changed-marks.txt"),
              HasSubstr("S2  vector_add  0/20 -> 20/20; another answer"));
}

}  // namespace
}  // namespace gpulab::test::term_tests
