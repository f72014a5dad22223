#include "grader/deploy/handout/lab_page.hpp"
#include "grader/tests/support/own_labs.hpp"

// Handouts with an instructor's own labs, with a course's points, and for an exam.

namespace gpulab::test::course_handout {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using CourseHandout = Instructor;

std::string all_bytes_in(const os::Path& folder) {
  std::string bytes;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    bytes += entry.is_regular_file() ? os::read_file(entry) : "";
  }
  return bytes;
}

TEST_F(CourseHandout, AKitThatDoesNotKnowAnExerciseKeepsAllOfIt) {
  os::write_file(lab / "figure.svg", "<svg/>");
  os::write_file(own / "kernels/given.h", "uint one(void) { return 1; }\n");
  os::write_file(own / "kernels/for_the_exam.h", "uint two(void) { return 2; }\n");
  edit(lab / "README.md", "The arithmetic wraps.", "Use given.h. ![A figure](figure.svg)");
  os::write_file(top / "course.toml", "labs = \"saját labor\"\npoints.twice = 4\n");
  ASSERT_EQ(run({"handout", students, "--only", "98", "--course", "course.toml"}).code, 0);
  EXPECT_FALSE(fs::exists(students / "kernels/for_the_exam.h"));
  const std::string before = all_bytes_in(students / "labs/98-trial-run");
  EXPECT_THAT(before, HasSubstr("<svg/>"));

  EXPECT_THAT(run({"handout", students, "--only", "saxpy"}).output,
              AllOf(HasSubstr("Kept the exercise twice"), HasSubstr("has 2 exercises"),
                    HasSubstr(" 0 removed")));
  EXPECT_EQ(all_bytes_in(students / "labs/98-trial-run"), before);
  EXPECT_TRUE(fs::exists(students / "kernels/given.h"));
  EXPECT_THAT(os::read_file(students / "README.md"), HasSubstr("98-trial-run/README.md): `twice`"));
  // The key labs means nothing to a student.
  fs::copy_file(solution, top / "twice.cl");
  fs::remove_all(own);
  EXPECT_THAT(run({"check", "--file", "twice.cl"}, students).output, HasSubstr(" 4/4 "));
  EXPECT_EQ(run({"check", "--file", "twice.cl", "--course", "course.toml"}, students).code, 0);

  fs::remove(students / "labs/98-trial-run/definition/twice.own.cpp");
  EXPECT_EQ(run({"handout", students, "--only", "saxpy"}).code, 0);
  EXPECT_EQ(all_bytes_in(students / "labs/98-trial-run"), "");
}

TEST_F(CourseHandout, AnExerciseThatAColleagueBuiltIntoALabOfTheKitKeepsItsText) {
  ASSERT_EQ(run({"handout", students, "--only", "saxpy"}).code, 0);
  std::string ledger = os::read_file(students / ".gpulab-handout");
  const std::vector<std::string> files{"labs/02-map/theirs.cl", "labs/02-map/README.md",
                                       "labs/02-map/definition/theirs.cpp"};
  for (const std::string& file : files) {
    os::write_file(students / file, "theirs");
    ledger += std::to_string(fingerprint("theirs")) + " " + file + "\n";
  }
  os::write_file(students / ".gpulab-handout", ledger);

  EXPECT_THAT(run({"handout", students, "--only", "02"}).output,
              HasSubstr("this kit does not know it"));
  for (const std::string& file : files) {
    EXPECT_EQ(os::read_file(students / file), "theirs");
  }
  EXPECT_TRUE(fs::exists(students / "labs/02-map/grayscale.cl"));
}

TEST_F(CourseHandout, StatesAndCountsTheCoursesPointsFromWeekToWeekWithoutTheSeed) {
  const std::string weights = "[weights]\noutput = 50\nsafety = 50\n";
  os::write_file(
      top / "1.toml",
      "seed = 48151623\nexercises = [\"vector_add\"]\npoints.vector_add = 4\n" + weights);
  os::write_file(top / "2.toml", "exercises = [\"saxpy\"]\npoints.saxpy = 6\n" + weights);
  ASSERT_EQ(run({"handout", students, "--course", "1.toml"}).code, 0);
  EXPECT_FALSE(contains(all_bytes_in(students), "seed = 48151623"));
  ASSERT_EQ(run({"handout", students, "--course", "2.toml"}).code, 0);
  ASSERT_EQ(run({"handout", students, "--only", "grayscale"}).code, 0);

  EXPECT_THAT(os::read_file(students / "labs/00-first-steps/README.md"),
              HasSubstr("**4 points:** output 2, safety 2."));
  EXPECT_THAT(os::read_file(students / "labs/02-map/README.md"),
              AllOf(HasSubstr("**6 points:** output 3, safety 3."),
                    HasSubstr("**10 points:** output 5, safety 5."), Not(HasSubstr("output 7.5"))));
  os::write_file(students / "labs/00-first-steps/vector_add.cl", right_vector_add);
  EXPECT_THAT(run({"check", "vector_add"}, students).output, HasSubstr("4/4   output 2/2"));
  EXPECT_THAT(run({"list", "vector_add"}, students).output, HasSubstr("4/4 passed"));
  EXPECT_THAT(run({"show", "saxpy"}, students).output, HasSubstr("6 points"));
}

TEST_F(CourseHandout, APageThatDoesNotStateItsPointsIsRefused) {
  edit(lab / "README.md", "10 points", "ten points");
  os::write_file(top / "course.toml", "points.twice = 4\n");
  EXPECT_THAT(
      run({"handout", students, "--only", "98", "--course", "course.toml", "--labs", own}).errors,
      HasSubstr("the course's points for twice cannot be put in"));
  EXPECT_FALSE(fs::exists(students));
}

TEST_F(CourseHandout, AnExamChecksAnswersWithNoHintAndNoReferenceToRead) {
  ASSERT_EQ(
      run({"handout", students, "--exam", "--only", "twice", "--only", "reduce_sum", "--labs", own})
          .code,
      0);
  const std::string bytes = all_bytes_in(students / "labs");
  const Course course = Course::built_in();
  const Exercise& reduce_sum = course.select_one("reduce_sum");
  std::vector<std::string> secrets{"Each work-item handles one",
                                   "2 * values[i]",
                                   "Trial& trial",
                                   "6gpulab4labs",
                                   "argmax",
                                   "Predict"};
  Hints hints = reduce_sum.hints;
  for (const Limit& limit : reduce_sum.budget.value_or(Budget{}).limits) {
    hints.insert(hints.end(), limit.hints.begin(), limit.hints.end());
  }
  ASSERT_GE(hints.size(), 2U);
  // Machine code may hold a text in pieces of 8 bytes.
  const std::string code = os::read_file(students / "labs/07-reduce/definition/reduce_sum.so");
  for (const std::string& hint : hints) {
    secrets.push_back(hint);
    EXPECT_FALSE(contains(code, hint.substr(0, 8))) << hint;
  }
  for (const std::string& secret : secrets) {
    EXPECT_FALSE(contains(bytes, secret)) << secret;
  }
  EXPECT_THAT(os::read_file(students / "labs/07-reduce/README.md"),
              AllOf(HasSubstr("gpulab check reduce_sum"), HasSubstr("## Exercises")));

  EXPECT_EQ(run({"check", "--file", solution}, students).code, 0);
  const os::Path racy = course.root() / "grader/example-class/student-02/reduce_sum.cl";
  const std::string verdict = run({"check", "--file", racy, "--json"}, students).output;
  EXPECT_THAT(verdict, HasSubstr("data race"));
  EXPECT_EQ(verdict, run({"check", "--file", racy, "--json"}).output);
  EXPECT_THAT(run({"hint", "twice"}, students).output, HasSubstr("it has no hints"));

  EXPECT_THAT(run({"handout", students, "--only", "saxpy"}).errors, HasSubstr("holds an exam"));
  EXPECT_THAT(run({"handout", students, "--exam", "--only", "twice", "--labs", own}).output,
              HasSubstr("has 1 exercise"));
  EXPECT_EQ(all_bytes_in(students / "labs/07-reduce"), "");

  os::write_file(students / "labs/98-trial-run/definition/twice.so", "damaged");
  EXPECT_THAT(run({"check", "twice"}, students).errors, HasSubstr("cannot be loaded"));
}

TEST_F(CourseHandout, AnExamThatWouldGiveSomethingAwayIsRefused) {
  const auto refusal = [&](const std::vector<std::string>& selection) {
    std::vector<std::string> words{"handout", students, "--exam", "--labs", own};
    words.insert(words.end(), selection.begin(), selection.end());
    return run(words).errors;
  };
  EXPECT_THAT(refusal({}), HasSubstr("--exam needs the exercises"));
  ASSERT_EQ(run({"handout", students, "--only", "saxpy"}).code, 0);
  EXPECT_THAT(refusal({"--only", "twice"}), HasSubstr("Write the exam in a new folder"));

  fs::remove_all(students);
  edit(lab / "definition/twice.cpp", "  return {\n", "  Exercise exercise{\n");
  edit(lab / "definition/twice.cpp", "  };\n",
       "  };\nexercise.hints.push_back(\"This hint is added later.\");\nreturn exercise;\n");
  EXPECT_THAT(refusal({"--only", "twice"}), HasSubstr("a hint would stay readable"));
}

TEST(LabPages, EachExerciseHasASectionOfItsOwnWithItsPoints) {
  const Course course = Course::built_in();
  for (const Exercise& exercise : course.exercises()) {
    Scheme scheme;
    scheme.points[exercise.name] = 123;
    LabPage page(course, exercise);
    page.state_points(scheme, {&exercise});
    page.cut_down_to({&exercise});
    const std::string text = page.text();
    EXPECT_THAT(text,
                AllOf(testing::StartsWith("# Lab "), HasSubstr("**123 points:**"),
                      HasSubstr("gpulab check " + exercise.name), Not(HasSubstr("<details"))));
    EXPECT_EQ(text.find("points:**"), text.rfind("points:**")) << exercise.name;
  }
}

}  // namespace
}  // namespace gpulab::test::course_handout
