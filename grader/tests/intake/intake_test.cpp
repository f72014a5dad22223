#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/submission.hpp"
#include "grader/tests/support/packing.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ClassIntake : public testing::Test {
 protected:
  Intake read(const std::string& input) {
    return read_class(course, selection, tree.root() / input, {});
  }
  Intake read_packed(const PackedFiles& files, Packing packing = Packing::zip) {
    tree.write("download", pack(files, packing));
    return read("download");
  }
  /// "ID (NAME): PATH = BYTES" for each student.
  static std::vector<std::string> taken(const Intake& intake) {
    std::vector<std::string> lines;
    for (const Submission& student : intake.submissions) {
      std::string what = student.trouble;
      if (what.empty()) {
        const Answer& answer = student.answers.at("vector_add");
        what = answer.found() ? answer.shown_as + " = " + answer.bytes() : "nothing";
      }
      lines.push_back(fmt::format("{} ({}): {}", student.id, student.name, what));
    }
    return lines;
  }
  /// Why this archive is refused, once it is seen that the next student is not.
  std::string refusal_of(const std::string& archive, const std::string& name = "a.zip") {
    const Intake intake = read_packed({{name, archive}, {"b.zip", pack({{"vector_add.cl", "b"}})}},
                                      Packing::stored_zip);
    EXPECT_EQ(taken(intake).at(1), "b (b): vector_add.cl = b");
    return intake.submissions.at(0).trouble;
  }

  ScratchTree tree;
  Course course{tree.root(), built_in_definitions()};
  Selection selection = course.select({"vector_add"});
};

TEST_F(ClassIntake, TheStartedFileWinsAndNothingIsDroppedSilently) {
  const os::Path stub = course.stub_path(*selection.front());
  tree.write("class/a/labs/00-first-steps/vector_add.cl", os::read_file(stub));
  tree.write("class/a/Vector_Add.cl", "new");
  tree.write("class/a/old/Vector_Add.cl", "old");
  tree.write("class/a/build/vector_add.cl", "new\r\n");
  tree.write("class/a/.git/vector_add.cl", "");
  tree.write("class/a/labs/00-first-steps/definition/vector_add.cpp", "");
  tree.write("class/a/reduce_sum.cl", "");
  tree.write("class/a/vektor.cl", "");
  tree.write("class/b/__MACOSX/vector_add.cl", "");
  std::filesystem::create_directory_symlink(stub.parent_path(), tree.root() / "class/b/lab");
  std::filesystem::create_directories(tree.root() / "class/c");
  std::filesystem::create_symlink(stub, tree.root() / "class/c/vector_add.cl");
  tree.write("class/loose.cl", "");
  tree.write("class/.DS_Store", "");

  EXPECT_EQ(intake_account(read("class")), R"(Read as a folder for each student: 3 students.

a
  Vector_Add.cl: graded as vector_add
  build/vector_add.cl: a copy
  labs/00-first-steps/vector_add.cl: an untouched stub
  reduce_sum.cl: for another exercise
  labs/00-first-steps/definition/vector_add.cpp: not an exercise's file
  .git: hidden

b
  __MACOSX: hidden

c
  Unchecked: the submission was refused: vector_add.cl is a link, not a plain file

To look at
  a: old/Vector_Add.cl differs from Vector_Add.cl, which was graded
  a: vektor.cl is named after no exercise
  b: lab is a link, and was not followed
  b: no answer was found
  loose.cl is in no student's folder

Ignored
  .DS_Store is in no student's folder
)");
}

TEST_F(ClassIntake, EveryFormOfCanvasNameFindsItsStudent) {
  const Intake intake = read_packed({
      {"példaéva_LATE_4711_90210_vector_add-1.cl", "second"},
      {"példaéva_LATE_4711_90209_vector_add.cl", "first"},
      {"team_b_12_7_work.tar-1.gz", pack({{"w/vector_add.cl", "team"}}, Packing::tar_gz)},
      {"LATE_anon_Xy3Zq_5_vector_add.cl.txt", "anonymous"},
      {"typist_9_text.html", "<p>kernel</p>"},
  });
  EXPECT_EQ(intake.layout, "a Canvas download");
  EXPECT_THAT(
      taken(intake),
      ElementsAre("12 (team_b): work.tar-1.gz/w/vector_add.cl = team",
                  "4711 (példaéva): vector_add-1.cl = second",
                  "9 (typist): the submission was refused: it is text or a link, not a file",
                  "anon_Xy3Zq (anonymous): vector_add.cl.txt = anonymous"));
  EXPECT_THAT(intake.submissions.at(1).doubts, ElementsAre(HasSubstr("vector_add.cl differs")));
  EXPECT_TRUE(std::ranges::any_of(intake.submissions.at(1).origins, &LmsName::late));
}

TEST_F(ClassIntake, EveryFormOfMoodleNameFindsItsStudent) {
  EXPECT_THAT(
      taken(read_packed({
          {"Példa Éva_1_assignsubmission_file/vector_add.cl", "new"},
          {"Példa Éva_1_assignsubmission_onlinetext/onlinetext.html", ""},
          {"Példa Éva_2_assignsubmission_file_/vector_add.cl", "old"},
          {"Participant_3_assignsubmission_file_vector_add.cl", "flat"},
          {"Default group_assignsubmission_file/vector_add.cl", "team"},
      })),
      ElementsAre("1 (Példa Éva): vector_add.cl = new", "2 (Példa Éva): vector_add.cl = old",
                  "3 (Participant): vector_add.cl = flat",
                  "Default group (Default group): vector_add.cl = team"));
}

TEST_F(ClassIntake, AWrapperIsNoStudentButALoneStudentIs) {
  for (const Packing packing : {Packing::zip, Packing::tar, Packing::tar_bz2, Packing::tar_xz}) {
    EXPECT_THAT(taken(read_packed({{"./term/lab/ő/vector_add.cl", "1"},
                                   {"./term/lab/b.zip", pack({{"vector_add.cl", "2"}})},
                                   {"__MACOSX/term/._lab", ""}},
                                  packing)),
                ElementsAre("b (b): vector_add.cl = 2", "ő (ő): vector_add.cl = 1"));
  }
  EXPECT_THAT(taken(read_packed({{"a/tree/labs/vector_add.cl", "1"}, {"a/tree/common/x.cpp"}})),
              ElementsAre("a (a): tree/labs/vector_add.cl = 1"));
}

TEST_F(ClassIntake, NamesFromOldWindowsAreRead) {
  EXPECT_THAT(taken(read_packed({{"Gy\x8Bz\x8B\\"},
                                 {"Gy\x8Bz\x8B\\els\x8B\\vector_add.cl", "1"},
                                 {"Éva/vector_add.cl", "2"}},
                                Packing::old_zip)),
              ElementsAre("Győző (Győző): első/vector_add.cl = 1", "Éva (Éva): vector_add.cl = 2"));
}

TEST_F(ClassIntake, StudentsOfOneNameAreKeptApart) {
  const Intake intake = read_packed({{"AB12CD.zip", pack({{"vector_add.cl", "1"}})},
                                     {"ab12cd/vector_add.cl", "2"},
                                     {"-x:\x1B/vector_add.cl", "3"}});
  EXPECT_THAT(taken(intake),
              ElementsAre("AB12CD (AB12CD): vector_add.cl = 1", "_-x__ (-x:?): vector_add.cl = 3",
                          "ab12cd~2 (ab12cd): vector_add.cl = 2"));
  EXPECT_THAT(intake.submissions.at(0).doubts, ElementsAre(HasSubstr("also from AB12CD")));
}

TEST_F(ClassIntake, ABadArchiveIsRefusedForItsStudentAlone) {
  const PackedFiles sound{{"vector_add.cl", right_vector_add}, {"notes.txt", "notes"}};
  const std::string zip = pack(sound, Packing::stored_zip);
  const std::string tar = pack(sound, Packing::tar_gz);
  EXPECT_THAT(refusal_of(zip), IsEmpty());
  EXPECT_THAT(refusal_of(""), HasSubstr("a.zip is damaged"));
  EXPECT_THAT(refusal_of(zip.substr(0, zip.size() - 30)), HasSubstr("a.zip is damaged"));
  EXPECT_THAT(refusal_of(tar.substr(0, tar.size() / 2), "a.tgz"), HasSubstr("is damaged"));
  EXPECT_THAT(refusal_of(replace_all(zip, "p[i] + q", "p[i] - q")),
              HasSubstr("vector_add.cl is damaged"));
  EXPECT_THAT(refusal_of(pack(sound, Packing::encrypted_zip)), HasSubstr("is encrypted"));
  EXPECT_THAT(refusal_of("Rar!\x1A\x07", "a.rar"), HasSubstr("only zip and tar"));
  for (const char* path : {"../vector_add.cl", "x\\..\\..\\y", "/tmp/x", "C:\\x"}) {
    EXPECT_THAT(refusal_of(pack({{path}})), HasSubstr("leads out of its folder")) << path;
  }
  for (const Packing packing : {Packing::zip, Packing::tar}) {
    EXPECT_THAT(refusal_of(pack({{"x", "../b", true}}, packing)), HasSubstr("x is a link"));
  }
}

TEST_F(ClassIntake, TheLimitsHold) {
  std::string nested = pack({{"vector_add.cl"}});
  for (int depth = 0; depth < intake_limits::nesting; ++depth) {
    nested = pack({{"in.zip", nested}});
  }
  EXPECT_THAT(refusal_of(nested), IsEmpty());
  EXPECT_THAT(refusal_of(pack({{"in.zip", nested}})), HasSubstr("more than 3 archives deep"));

  PackedFiles many;
  for (std::uint64_t index = 0; index <= intake_limits::entries; ++index) {
    many.push_back({std::to_string(index)});
  }
  EXPECT_THAT(refusal_of(pack(many, Packing::stored_zip)), HasSubstr("more than 50000 files"));
  many.assign(20'000, {std::string(1000, 'x')});
  EXPECT_THAT(refusal_of(pack(many, Packing::stored_zip)), HasSubstr("too many files"));
  many.assign(101, {"vector_add.cl"});
  EXPECT_THAT(refusal_of(pack(many, Packing::tar)), HasSubstr("more than 100 files are named"));
  many.assign(33, {"vector_add.cl", std::string(most_source_bytes, ' ')});
  EXPECT_THAT(refusal_of(pack(many, Packing::tar)), HasSubstr("larger than 32 MiB"));
  EXPECT_THAT(refusal_of(pack({{std::string(2000, 'x')}})), HasSubstr("more than 1024 bytes"));

  // The size in the table of contents is all that is read of a file that is too large.
  const auto claiming = [](const char* name, const std::string& size) {
    std::string zip = pack({{name, "x"}});
    zip.replace(zip.find("PK\1\2") + 24, 4, size);
    return zip.replace(22, 4, size);
  };
  EXPECT_THAT(refusal_of(claiming("film", "\1\1\1\x41")), HasSubstr("more than 1 GiB"));
  EXPECT_THAT(refusal_of(claiming("in.zip", "\1\1\1\x11")), HasSubstr("larger than 256 MiB"));
}

TEST_F(ClassIntake, AFaultInTheClassArchiveFallsOnItsOwner) {
  const PackedFiles files{{"a/../b/vector_add.cl", "forged"},
                          {"b/vector_add.cl", "own"},
                          {"c/vector_add.cl", "spoilt"},
                          {"d/vector_add.cl", "whole"},
                          {"../e/vector_add.cl", "nobody's"}};
  const std::string zip = pack(files, Packing::stored_zip);
  tree.write("class.zip", replace_all(zip, "spoilt", "SPOILT"));
  const Intake intake = read("class.zip");
  EXPECT_THAT(taken(intake), ElementsAre(HasSubstr("leads out"), "b (b): vector_add.cl = own",
                                         HasSubstr("is damaged"), "d (d): vector_add.cl = whole"));
  EXPECT_THAT(intake.remarks, ElementsAre("../e/vector_add.cl is in no student's folder"));

  tree.write("class.zip", zip.substr(0, zip.size() / 2));
  EXPECT_THAT([&] { read("class.zip"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("Download it again")));
}

TEST(AnswerNames, CopyMarksAreSeenThroughAndOtherNamesAreNot) {
  for (const char* name :
       {"Blur.CL", "blur (1).cl", "blur(2)-1.cl", "blur.cl.txt", "blur.cl-1.txt", "blur.cl.cl",
        "blur - Copy (2).cl", "blur copy 2.cl", "blur-0b1f2c3d-1111-2222-3333-444455556666.cl"}) {
    EXPECT_EQ(original_name(name), "blur.cl") << name;
  }
  for (const char* name : {"blur2.cl", "blur_1.cl", "blur-old.cl", "blur.cl.bak", "blur.txt"}) {
    EXPECT_NE(original_name(name), "blur.cl") << name;
  }
}

}  // namespace
}  // namespace gpulab::test
