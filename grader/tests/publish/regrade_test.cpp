#include "grader/publish/regrade.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/os/scratch.hpp"
#include "grader/publish/exports.hpp"
#include "grader/tests/support/small_class.hpp"

namespace gpulab::test::regrade_tests {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using Students = std::vector<StudentResults>;

Result scored(const std::string& name, double score, const std::vector<Code>& errors = {}) {
  Result result;
  result.name = name;
  result.status = Status::partial;
  result.output = {score, 10};
  for (const Code code : errors) {
    result.findings.push_back({.code = code});
  }
  return result;
}

/// Returns the summary.
std::string grade_into(const os::ScratchFolder& folder, const Students& students) {
  const RunStamp stamp{"0.1.0", "2027-03-01T12:00:00Z", ""};
  const Regrade regrade(students, stamp, folder.path());
  const bool wrote = regrade.write();
  EXPECT_EQ(wrote, contains(regrade.summary(), " -> "));
  os::write_file_in_parts(folder.path() / "results.json", [&](const os::TextSink& write) {
    write_results_json({"none"}, stamp, students, write);
  });
  return regrade.summary();
}

TEST(Regrade, ListsScoresAndErrorsAndCountsWhatOneRunLacks) {
  const os::ScratchFolder folder;
  // Format 1 as text, with fields and a code that this release does not know.
  os::write_file(folder.path() / "results.json",
                 R"({"format": 1, "later": [{"id": 1}], "students": [
    {"id": "left", "exercises": []},
    {"id": "a\u001b[2J\nb", "later": {}, "exercises": [
      {"name": "old", "score": 1, "max_score": 10, "findings": []},
      {"name": "same", "score": 3.33, "max_score": 10, "findings": []},
      {"name": "open", "score": null, "max_score": 10, "findings": []},
      {"name": "sum", "score": 7.5, "max_score": 10, "findings": [
        {"code": "race", "severity": "error"}, {"code": "odd\n\u001b{}", "severity": "error"},
        {"code": "printed", "severity": "note"}]}]}]})");
  const Students students{
      {"a\x1b[2J\nb",
       "",
       {scored("same", 10.0 / 3, {Code::race}), scored("open", 0),
        scored("sum", 4, {Code::race, Code::over_budget}), scored("new", 1), scored("newer", 1)}},
      {"late", "", {}}};
  EXPECT_EQ(grade_into(folder, students),
            "2 marks changed since the earlier run:\n"
            "  a?[2J b  open  unchecked -> 0/10\n"
            "  a?[2J b  sum  7.5/10 -> 4/10; new errors: over-budget; errors gone: odd ?{}\n"
            "For the whole class, the kit was an earlier release and is 0.1.0.\n"
            "Not compared: 1 student and 1 exercise that only the earlier run has, and 1 student "
            "and 2 exercises that only this run has.\n");
}

TEST(Regrade, ALongListIsCutAndItsFileOutlastsLaterRuns) {
  const os::ScratchFolder folder;
  const os::Path file = folder.path() / Regrade::file_name;
  Students students;
  for (int number = 0; number < 1000; ++number) {
    students.push_back({fmt::format("s{:03}", number), "", {scored("sum", 10)}});
  }
  EXPECT_EQ(grade_into(folder, students), "");
  EXPECT_EQ(grade_into(folder, students), "No mark changed since the earlier run.\n");
  EXPECT_FALSE(std::filesystem::exists(file));

  for (StudentResults& student : students) {
    student.results = {scored("sum", 4)};
  }
  EXPECT_THAT(grade_into(folder, students),
              EndsWith("  s019  sum  10/10 -> 4/10\n  and 980 more. The whole list is at the top "
                       "of changed-marks.txt.\n"));
  const std::string list = os::read_file(file);
  EXPECT_EQ(split_lines(list).size(), 1002);
  EXPECT_THAT(grade_into(folder, students), HasSubstr("changed-marks.txt is kept."));
  EXPECT_EQ(os::read_file(file), list);

  students.back().results.front().status = Status::unchecked;
  grade_into(folder, students);
  EXPECT_THAT(os::read_file(file), EndsWith("run:\n  s999  sum  4/10 -> unchecked\n\n" + list));
}

TEST(Regrade, ADamagedOrForeignFileGivesANoteAndNoList) {
  const std::string start = R"({"students": [{"id": "a", "exercises": [
      {"name": "sum", "score": 1, "max_score": 10, "findings": []}]})";
  const std::vector<std::pair<std::string, const char*>> files{
      {"", "is damaged"},
      {"\xff\xfe", "is damaged"},
      {start, "is damaged"},
      {std::string(100000, '['), "is damaged"},
      {start + R"(], "format": 2})", "is not in the format"},
      {start + R"(, 7], "format": 1})", "is not in the format"},
      {replace_all(start, ": 1,", ": \"1\",") + R"(], "format": 1})", "is not in the format"},
      {R"({"format": 1, "exercises": [{"name": "sum"}]})", "is not in the format"},
      {R"({"score": 3, "tests": [{}]})", "is not in the format"},
      {"[[{}]]", "is not in the format"},
      {"null", "is not in the format"}};
  for (const auto& [text, note] : files) {
    const os::ScratchFolder folder;
    os::write_file(folder.path() / "results.json", text);
    EXPECT_THAT(grade_into(folder, {{"a", "", {scored("sum", 4)}}}), HasSubstr(note))
        << text.substr(0, 200);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / Regrade::file_name));
  }
}

TEST(Regrade, GradeAndMergeTellTheChangesAndGoOnAfterADamagedFile) {
  const SmallClass course;
  const auto grade = [&](std::vector<std::string> options) {
    const os::ProcessResult run = course.grade("out", std::move(options));
    EXPECT_EQ(run.code, 0) << run.errors;
    return run.output;
  };
  EXPECT_THAT(grade({"--device", "none"}),
              AllOf(HasSubstr("Graded 7"), Not(HasSubstr("earlier run"))));
  os::write_file(course.path("the class/s2/vector_add.cl"), right_vector_add);
  grade({"--device", "none", "--shard", "1/1"});
  const auto lists_it = testing::ContainsRegex(
      "1 mark changed since the earlier run:\n  s2  vector_add  [0-9.]+/10 -> 10/10; another "
      "answer; errors gone: "
      "out-of-bounds\n");
  EXPECT_THAT(grade({"--merge", "1"}), AllOf(lists_it, HasSubstr("changed-marks.txt")));
  EXPECT_THAT(course.read("out/changed-marks.txt"), lists_it);

  const std::string exports = course.exports("out");
  os::write_file(course.path("out/results.json"), "{");
  EXPECT_THAT(grade({"--merge", "1"}), AllOf(HasSubstr("is damaged"), HasSubstr("is kept")));
  EXPECT_EQ(course.exports("out"), exports);
}

}  // namespace
}  // namespace gpulab::test::regrade_tests
