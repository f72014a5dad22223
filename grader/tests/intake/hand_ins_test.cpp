#include <fmt/core.h>

#include "grader/tests/support/packing.hpp"
#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::hand_in_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using testing::ElementsAre;
using testing::Key;
using HandIns = TermOffice;

const std::string canvas_top = "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,10\n";

TEST_F(HandIns, ACanvasGroupsNameMayEndInANumber) {
  for (const char* start : {"mon_1_4711_90210", "tue_1_4712_90211", "team_7_4713_90212"}) {
    write(std::string("class/") + start + "_vector_add.cl", right);
  }
  grade();
  EXPECT_EQ(column("score"), "4711=10 4712=10 4713=10");
  write("sheet.csv", canvas_top + "A,4711,a,S,\nB,4712,b,S,\nC,4713,c,S,\nD,7,d,S,\n");
  grade({"--gradebook", "sheet.csv"});
  EXPECT_EQ(column("Lab (1)", "marks/canvas-gradebook.csv"),
            "Points Possible=10 A=10 B=10 C=10 D=");
}

TEST_F(HandIns, TheNewerOfTwoCanvasUploadsIsGraded) {
  write("class/one_1004_50005_vector_add.cl", wrong);
  write("class/one_1004_50999_vector_add-1.cl", right);
  EXPECT_THAT(grade().output, HasSubstr("To look at: 1004: "));
  EXPECT_EQ(column("score"), "1004=10");
}

TEST_F(HandIns, NothingUnderSolutionsIsAnAnswerAndAMisnamedFileIsFoundByItsKernel) {
  write("class/copier/kit/solutions/00-first-steps/vector_add.cl", right);
  write("class/hasty/vectoradd.cl", right);
  write("class/plain/lab1.c", right);
  write("class/lost/add.cl", "kernel void add() {}");
  EXPECT_THAT(grade().output,
              AllOf(HasSubstr("copier: kit/solutions/00-first-steps/vector_add.cl lies under"),
                    HasSubstr("hasty: vectoradd.cl was taken for vector_add.cl")));
  EXPECT_EQ(column("score"), "copier=0 hasty=10 lost=0 plain=10");
  EXPECT_THAT(read("marks/feedback/lost.txt"), HasSubstr("add.cl is named after no exercise"));
}

TEST_F(HandIns, AnArchiveThatIsNotReadMattersOnlyIfAnAnswerIsLacking) {
  hand_in("whole", right);
  write("class/whole/screenshots.rar", "Rar!\x1A\x07 and so on");
  write("class/lacking/answers.rar", "Rar!\x1A\x07 and so on");
  std::string damaged = pack({{"vector_add.cl", right}}, Packing::tar_gz);
  damaged[damaged.size() - 6] ^= 1;
  write("class/damaged.tar.gz", damaged);
  const os::ProcessResult result = grade();
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.output, HasSubstr("To look at: whole: screenshots.rar is a 7z, RAR"));
  EXPECT_EQ(column("score"), "damaged=unchecked lacking=unchecked whole=10");
}

TEST_F(HandIns, AnEarlierOutputFolderIsNoStudent) {
  hand_in("s1", right);
  hand_in("s2", right);
  grade({}, "class", "class/old marks");
  grade();
  EXPECT_EQ(column("score"), "s1=10 s2=10");
}

TEST_F(HandIns, NamesOfAnyScriptMatchInEitherNormalForm) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"\u0419\u043E", "\u0418\u0306\u043E"},
      {"\u0386\u03BD", "\u0391\u0301\u03BD"},
      {"\uD55C", "\u1112\u1161\u11AB"},
      {"\u304C", "\u304B\u3099"}};
  std::string sheet = "Identifier,Full name,Grade,Maximum Grade\n";
  for (std::size_t index = 0; index < names.size(); ++index) {
    sheet += fmt::format("Participant {},{},,10\n", index + 1, names[index].first);
    hand_in(fmt::format("{}_{}_assignsubmission_file", names[index].second, index + 1), right);
  }
  write("sheet.csv", sheet);
  EXPECT_EQ(grade({"--gradebook", "sheet.csv"}).code, 0);
  EXPECT_EQ(read("marks/moodle-worksheet.csv"), replace_all(sheet, ",,10", ",10,10"));
}

TEST_F(HandIns, AWrongEncodingOfNamesIsNamedAndCanBeStated) {
  write("class.zip", pack({{"\x88\xA2\xA0\xAD_11_assignsubmission_file/vector_add.cl", right}},
                          Packing::old_zip));
  write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Иван,,10\n");
  EXPECT_THAT(grade({"--gradebook", "sheet.csv"}, "class.zip").output,
              AllOf(HasSubstr("Unchecked: 11"), HasSubstr("--name-encoding")));
  EXPECT_EQ(grade({"--gradebook", "sheet.csv", "--name-encoding", "CP866"}, "class.zip").code, 0);
  EXPECT_EQ(column("score"), "11=10");
}

TEST_F(HandIns, GitHubClassroomsFoldersMatchLogins) {
  hand_in("lab-1-first", right);
  hand_in("lab-1-second-one", wrong);
  write("sheet.csv", canvas_top + "A,1,first,S,\nB,2,second-one,S,\nC,3,one,S,\n");
  grade({"--gradebook", "sheet.csv"});
  EXPECT_EQ(column("Lab (1)", "marks/canvas-gradebook.csv"), "Points Possible=10 A=10 B=0 C=");
}

TEST_F(HandIns, ARosterJoinsIdsAndPairsAndGivesEveryoneARow) {
  write("class/pair_4711_90210_vector_add.cl", right);
  write("class/guest_4799_90211_vector_add.cl", right);
  write("roster.csv", "Neptun;Name;Login;Pair\nAA11AA;A;a;p1\nBB22BB;B;b;P1\nCC33CC;=C;c;\n");
  write("sheet.csv", canvas_top + "A,4711,a,S,\nB,4712,b,S,\nC,4713,c,S,\n");
  EXPECT_THAT(grade({"--roster", "roster.csv", "--gradebook", "sheet.csv"}).output,
              AllOf(HasSubstr("4799: nobody on the roster has this id"),
                    HasSubstr("CC33CC: is on the roster, but has handed in nothing")));
  EXPECT_EQ(column("score"), "4799=10 AA11AA=10 BB22BB=10 CC33CC=0");
  EXPECT_EQ(column("Lab (1)", "marks/canvas-gradebook.csv"), "Points Possible=10 A=10 B=10 C=");
  EXPECT_THAT(read("marks/feedback/BB22BB.txt"), HasSubstr("Total 10/10"));
  EXPECT_THAT(read("marks/grades.csv"), Not(HasSubstr(",=C")));
  EXPECT_THAT(
      unpack(read("marks/canvas-feedback.zip")),
      ElementsAre(Key("guest_4799_90211_feedback.txt"), Key("pair_4711_90210_feedback.txt")));
  EXPECT_THAT(read("marks/similarity/identical.txt"), Not(HasSubstr("BB22BB")));

  grade({"--roster", "sheet.csv"});
  EXPECT_EQ(column("score"), "4711=10 4712=0 4713=0 4799=10");
  write("roster.csv", "id,login\n1,a\n2,A\n");
  EXPECT_THAT(refusal({"--roster", "roster.csv"}),
              HasSubstr("roster.csv:3: \"a\" is also an id of 1"));
}

TEST_F(HandIns, AMoodleScaleOfNumbersIsRefused) {
  hand_in("One_11_assignsubmission_file", right);
  write("sheet.csv", "Identifier,Full name,Grade,Scale\nParticipant 11,One,,\"1\n2\n3\n4\n5\"\n");
  EXPECT_THAT(refusal({"--gradebook", "sheet.csv"}), HasSubstr("not on a scale"));
}

}  // namespace
}  // namespace gpulab::test::hand_in_tests
