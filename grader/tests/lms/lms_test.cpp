#include <gmock/gmock.h>

#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "grader/publish/upload.hpp"
#include "grader/tests/support/packing.hpp"
#include "grader/tests/support/services.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

const std::string canvas_sheet =
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5501),Lab 2 (5502)\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,20.00\n"
    "\"Példa, Éva\",4711,AB12CD,eva,A,1.00,\"2.00\"\n"
    "\"Minta, Ödön\",4712,EF34GH,odon,A,EX,\n"
    "\"Próba, Győző (IJ56KL)\",4713,,gyozo,A,3.00,\n";

const std::string moodle_sheet =
    "Identifier,\"Full name\",\"Email address\",Group,Grade,\"Maximum Grade\",\"Feedback "
    "comments\"\n"
    "\"Participant 37\",\"Példa Éva\",eva@example.org,\"Team A\",,10.00,\"one\ntwo \"\"2\"\"\"\n"
    "\"Participant 38\",\"Minta Ödön\",odon@example.org,\"Team B\",,10.00,\n"
    "\"Participant 39\",\"Próba Győző\",gyozo@example.org,\"Team B\",,10.00,\n";

std::string with_first_mark(const std::string& sheet, const std::string& column = "") {
  return fill_gradebook(parse_gradebook(sheet, column), {{0, 7.5}});
}

std::string gradebook_complaint(const std::string& sheet, const std::string& column = "") {
  try {
    parse_gradebook(sheet, column);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "none";
}

TEST(Gradebooks, OnlyTheMarksCellChanges) {
  for (const char* column : {"Lab 2", "5502", "lab 2 (5502)"}) {
    EXPECT_EQ(with_first_mark(canvas_sheet, column), replace_all(canvas_sheet, "\"2.00\"", "7.5"));
  }
  const std::string hungarian =
      "\xEF\xBB\xBFLastName;FirstName;ID;Section;Labor (1)\r\nElérhető pont;;;;10,00\r\nA;B;1;C;";
  EXPECT_EQ(with_first_mark(hungarian), hungarian + "7,5");
  const std::string commas = "Student,ID,Section,Lab (1)\nPoints Possible,,,\"1.000,00\"\nA,1,C,";
  EXPECT_EQ(with_first_mark(commas), commas + "\"7,5\"");
  EXPECT_EQ(parse_gradebook(commas, "").students.at(0).maximum, 1000);
  EXPECT_EQ(with_first_mark(moodle_sheet), replace_all(moodle_sheet, "A\",,", "A\",7.5,"));
}

TEST(Gradebooks, AWorksheetIsReadInAnyLanguageAndEncoding) {
  const std::string sheet =
      "Azonos\xEDt\xF3;Teljes n\xE9v;K\xF3"
      "d;Pont;Maxim\xE1lis pont;M\xF3"
      "dos\xEDtva\n"
      "R\xE9sztvev\xF5 812;Gy\xF5z\xF5;17;;10,00;-\nR\xE9sztvev\xF5 813;\xC9va;18;4,00;10,00;-\n";
  EXPECT_EQ(with_first_mark(sheet), replace_all(sheet, "17;;", "17;7.5;"));
  EXPECT_EQ(parse_gradebook(sheet, "pont").students.at(0).name, "Győző");

  const std::string plain = "Identifier\tStatus\tGrade\tMaximum Grade\nParticipant 1\t-\t\t10\n";
  std::string wide = "\xFF\xFE";
  for (const char letter : plain) {
    wide += {letter, '\0'};
  }
  EXPECT_EQ(with_first_mark(wide), replace_all(plain, "\t\t", "\t7.5\t"));
}

TEST(Gradebooks, WhatWouldBeAGuessIsRefusedWithItsCause) {
  const auto changed = [](const char* from, const char* to) {
    return gradebook_complaint(replace_all(canvas_sheet, from, to), "Lab 1");
  };
  EXPECT_THAT(gradebook_complaint(canvas_sheet), HasSubstr("Lab 1 (5501) | Lab 2 (5502)"));
  EXPECT_THAT(gradebook_complaint(canvas_sheet, "Lab 3"), HasSubstr("no assignment is \"Lab 3\""));
  EXPECT_THAT(changed("10.00", "1.000"), HasSubstr("line 3: the points possible"));
  EXPECT_THAT(changed("10.00", "n/a"), HasSubstr("line 3: the points possible"));
  EXPECT_THAT(changed("4712", "4.7E+3"), HasSubstr("line 5: \"4.7E+3\" is not a Canvas id"));
  EXPECT_THAT(changed("\"Minta, Ödön\"", "Minta, Ödön"), HasSubstr("line 5: it has 8 cells"));
  EXPECT_THAT(changed("KL)\"", "KL)"), HasSubstr("line 6: a quote is never closed"));
  EXPECT_THAT(gradebook_complaint(replace_all(moodle_sheet, "10.00", "Pass")),
              HasSubstr("not on a scale"));
  EXPECT_THAT(gradebook_complaint("id,name,score,max_score\nstudent-01,x,1,2\n"),
              HasSubstr("neither a Canvas gradebook nor"));
}

TEST(Sheets, ATableOfNoServiceIsFoundBelowItsTitle) {
  std::string bytes = "Class of 2026\nKód;Név\nAB12CD;\"Példa; Éva\"\n";
  const auto table_with = [&](const char* title) {
    return find_table(bytes,
                      [&](const SheetTable& table) { return table.column({title}).has_value(); });
  };
  const SheetTable table = table_with("nev").value_or(SheetTable{});
  ASSERT_EQ(table.rows.size(), 1U);
  EXPECT_THAT(table.rows.front().cells, ElementsAre("AB12CD", "Példa; Éva"));
  EXPECT_FALSE(table_with("mark"));
}

class Uploading : public testing::Test {
 protected:
  /// Every student who is not in trouble earns 15 of 20.
  void upload(const std::string& sheet, const std::vector<LmsName>& origins,
              const std::string& column = "") {
    for (const LmsName& origin : origins) {
      intake.submissions.push_back({.id = origin.student,
                                    .name = origin.student,
                                    .answers = {},
                                    .trouble = {},
                                    .origins = {origin}});
    }
    os::write_file(folder.path() / "sheet.csv", sheet);
    const Gradebook gradebook = load_gradebook({folder.path() / "sheet.csv", column});
    const Upload upload(gradebook, false, intake);
    std::vector<StudentResults> students;
    for (const Submission& submission : intake.submissions) {
      Result result;
      result.status = submission.trouble.empty() ? Status::partial : Status::unchecked;
      result.output = {15, 20};
      students.push_back({submission.id, submission.name, {result}});
    }
    for (const std::string& name : upload.write(students, folder.path())) {
      written[name] = os::read_file(folder.path() / name);
    }
    summary = upload.summary(students);
  }

  os::ScratchFolder folder;
  Intake intake;
  std::map<std::string, std::string> written;
  std::string summary;
};

TEST_F(Uploading, CanvasGetsScaledMarksAndFeedbackUnderItsOwnIds) {
  upload(canvas_sheet,
         {*parse_canvas_name("példaéva_4711_9_a.cl"), *parse_canvas_name("mintaödön_4712_8_a.zip"),
          *parse_canvas_name("próbagyőző_5000_7_a.cl")},
         "Lab 1");
  EXPECT_EQ(written.at("canvas-gradebook.csv"), replace_all(canvas_sheet, "A,1.00", "A,7.5"));
  EXPECT_THAT(summary, HasSubstr("1 of the gradebook's 3 students, scaled from 20 points to 10"));
  EXPECT_THAT(intake.remarks, ElementsAre("mintaödön: the gradebook says EX, which stays",
                                          HasSubstr("próbagyőző: no row of the gradebook matches"),
                                          HasSubstr("(4713) is in the gradebook, but has no")));
  const auto files = unpack(written.at("canvas-feedback.zip"));
  EXPECT_THAT(files.at("példaéva_4711_9_feedback.txt"), HasSubstr("Feedback for Példa, Éva"));
  EXPECT_THAT(unpack(files.at("mintaödön_4712_8_feedback.zip")), ElementsAre(Key("feedback.txt")));
}

TEST_F(Uploading, NeptunCodesMatchInAnyCaseAndTwoClaimsOnARowAreUnchecked) {
  upload(canvas_sheet, {{.student = "ab12cd"}, {.student = "eva"}, {.student = "ij56kl"}}, "Lab 1");
  EXPECT_EQ(written.at("canvas-gradebook.csv"), replace_all(canvas_sheet, "A,3.00", "A,7.5"));
  EXPECT_THAT(intake.submissions.at(0).trouble, HasSubstr("ab12cd and eva match the one row"));
  EXPECT_THAT(intake.submissions.at(1).trouble, HasSubstr("not clear whose mark"));
}

TEST_F(Uploading, AMoodleGroupsNumberIsNotTakenForAParticipants) {
  upload(moodle_sheet, {*parse_moodle_name("Team B_37_assignsubmission_file"),
                        *parse_moodle_name("Team C_38_assignsubmission_file")});
  EXPECT_EQ(written.at("moodle-worksheet.csv"), replace_all(moodle_sheet, "B\",,", "B\",7.5,"));
  EXPECT_THAT(intake.submissions.at(1).trouble, HasSubstr("but Minta Ödön in the gradebook"));
  EXPECT_THAT(unpack(written.at("moodle-feedback.zip")),
              ElementsAre(Key("Team B_37_assignsubmission_file/feedback.txt")));
}

TEST_F(Uploading, ANameAgreesHoweverItsAccentsAreStored) {
  upload(moodle_sheet, {*parse_moodle_name("Pe\u0301lda E\u0301va_37_assignsubmission_file")});
  EXPECT_EQ(written.at("moodle-worksheet.csv"), replace_all(moodle_sheet, "A\",,", "A\",7.5,"));
}

TEST_F(Uploading, ANameAgreesWithItsSpellingInAscii) {
  const std::string sheet = replace_all(moodle_sheet, "Példa Éva", "Łukasz Søren Weiß");
  upload(sheet, {*parse_moodle_name("Lukasz Soren Weiss_37_assignsubmission_file")});
  EXPECT_EQ(written.at("moodle-worksheet.csv"), replace_all(sheet, "A\",,", "A\",7.5,"));
}

TEST_F(Uploading, FeedbackGoesToTheServiceThatNamedTheSubmission) {
  upload(canvas_sheet, {*parse_moodle_name("Éva_4711_assignsubmission_file"), {.student = "gyozo"}},
         "Lab 1");
  EXPECT_THAT(written, ElementsAre(Key("canvas-gradebook.csv"), Key("moodle-feedback.zip")));
  EXPECT_EQ(written.at("canvas-gradebook.csv"), replace_all(canvas_sheet, "A,3.00", "A,7.5"));
  EXPECT_THAT(unpack(written.at("moodle-feedback.zip")),
              ElementsAre(Key("Éva_4711_assignsubmission_file/feedback.txt")));
}

TEST_F(Uploading, MoodleMatchesBlindMarkingAndAddresses) {
  upload(moodle_sheet, {*parse_moodle_name("Participant_38_assignsubmission_file"),
                        {.student = "Gyozo@example.org"},
                        {.student = "Példa Éva"}});
  EXPECT_EQ(written.at("moodle-worksheet.csv"), replace_all(moodle_sheet, "B\",,", "B\",7.5,"));
}

}  // namespace
}  // namespace gpulab::test
