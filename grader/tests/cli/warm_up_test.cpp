#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "course/scheme.hpp"
#include "tests/support/scratch_tree.hpp"

// A warm-up changes no total and no exit code, unless the course file names it.

namespace gpulab::test::warm_ups {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class WarmUps : public testing::Test {
 protected:
  /// Copies the solution, or one of its wrong variants.
  void answer(const std::string& name, const std::string& mistake = "") const {
    const os::Path solution = course.solution_path(*course.find(name));
    const os::Path variant = solution.parent_path() / "wrong" / (name + "." + mistake + ".cl");
    tree.write("labs/00-first-steps/" + name + ".cl",
               os::read_file(mistake.empty() ? solution : variant));
  }

  void answer_the_lab() const {
    for (const char* name : {"vector_add", "index_space", "grid_stride"}) {
      answer(name);
    }
  }

  [[nodiscard]] os::ProcessResult run(std::vector<std::string> words) const {
    return tree.run(std::move(words), {{"GPULAB_DEVICE", "none"}});
  }

  [[nodiscard]] os::Path course_file(const std::string& text) const {
    return tree.write("course.toml", text);
  }

  [[nodiscard]] double total_under(const std::string& text) const {
    const Scheme scheme = read_course_file(course, course_file(text));
    double total = 0;
    for (const Exercise* exercise : scheme.select(course, {})) {
      total += scheme.points_of(*exercise);
    }
    return total;
  }

  Course course = Course::built_in();
  ScratchTree tree;
};

TEST_F(WarmUps, EachComesJustBeforeItsExerciseAndIsInNoDefaultSelection) {
  const Selection all = course.select({});
  Selection others;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!all[index]->is_warm_up) {
      others.push_back(all[index]);
      continue;
    }
    EXPECT_EQ(all.at(index + 1)->lab, all[index]->lab);
    EXPECT_EQ(all.at(index + 1)->step, all[index]->step) << all[index]->name;
  }
  EXPECT_LT(others.size(), all.size());
  EXPECT_EQ(Scheme().select(course, {}), others);
}

TEST_F(WarmUps, OnlyItsOwnNameInTheCourseFileGivesOnePoints) {
  const std::string lab = "exercises = ['00']\n";
  const std::string named = "exercises = ['00', 'warm_up_fill']\n";
  EXPECT_EQ(total_under(lab), 30);
  EXPECT_EQ(total_under(lab + "points.00 = 5"), 15);
  EXPECT_EQ(total_under(lab + "speed = {device = 'any', exercises = ['00']}"), 30);
  EXPECT_EQ(total_under(lab + "points.warm_up_fill = 2"), 32);
  EXPECT_EQ(total_under(lab + "points.warm_up_ring = 2"), 30);
  EXPECT_EQ(total_under(named), 40);
  EXPECT_EQ(total_under(named + "points.00 = 5"), 20);
  EXPECT_EQ(total_under("points.warm_up_fill = 2"), total_under("") + 2);
}

TEST_F(WarmUps, AFailingOneDoesNotFailItsLab) {
  EXPECT_EQ(run({"check", "00", "--skip-code", "77"}).code, 77);
  EXPECT_THAT(tree.run({"bench", "00"}).output,
              AllOf(HasSubstr("index_space"), Not(HasSubstr("warm_up"))));
  answer_the_lab();
  answer("warm_up_fill", "value-swapped");
  const os::ProcessResult lab = run({"check", "00"});
  EXPECT_EQ(lab.code, 0);
  EXPECT_THAT(lab.output, AllOf(HasSubstr("Total 30/30 (3 passed)"), Not(HasSubstr("warm_up"))));

  const os::ProcessResult counted =
      run({"check", "00", "--course", course_file("points.warm_up_fill = 2")});
  EXPECT_EQ(counted.code, 1);
  EXPECT_THAT(counted.output, HasSubstr("Total 30/32"));
}

TEST_F(WarmUps, ByItsNameOneIsCheckedLikeAnyExercise) {
  EXPECT_EQ(run({"check", "warm_up_fill", "--skip-code", "77"}).code, 77);
  answer("warm_up_fill", "rows-not-guarded");
  const os::ProcessResult unsafe = run({"check", "warm_up_fill"});
  EXPECT_EQ(unsafe.code, 1);
  EXPECT_THAT(unsafe.output, AllOf(HasSubstr("not passed"), HasSubstr("out-of-bounds write")));

  answer("warm_up_fill");
  const os::ProcessResult right = run({"check", "labs/00-first-steps/warm_up_fill.cl", "--json"});
  EXPECT_EQ(right.code, 0);
  const auto report = nlohmann::json::parse(right.output);
  EXPECT_EQ(report.at("max_score"), 0);
  EXPECT_EQ(report.at("exercises").at(0).at("status"), "passed");
  EXPECT_EQ(report.at("exercises").at(0).at("warm_up"), true);
  EXPECT_THAT(run({"list", "00"}).output,
              AllOf(ContainsRegex("warm_up_fill +passed"), HasSubstr("0 of 3 passed")));
}

TEST_F(WarmUps, OneIsNextUntilItsExerciseIsStarted) {
  answer("vector_add");
  EXPECT_THAT(run({"check", "vector_add"}).output, HasSubstr("warm_up_fill.cl\n"));
  answer("index_space", "offset-ignored");
  EXPECT_THAT(run({"list"}).output, HasSubstr("Next: index_space"));
  EXPECT_THAT(run({"list", "warm_up_fill"}).output,
              HasSubstr("0 of 1 passed.\nNext: warm_up_fill"));
}

TEST_F(WarmUps, AHandoutWithoutOneStillLeadsOn) {
  std::filesystem::remove(tree.root() / "labs/00-first-steps/warm_up_fill.cl");
  answer("vector_add");
  EXPECT_THAT(run({"check", "vector_add"}).output, HasSubstr("index_space.cl\n"));
}

TEST_F(WarmUps, SubmitPacksOneAndGradeCountsItOnlyIfTheCourseDoes) {
  answer("vector_add");
  answer("warm_up_fill");
  const os::Path zip = tree.root() / "class/AB12CD.zip";
  EXPECT_THAT(run({"submit", "00", "--output", zip}).output,
              AllOf(HasSubstr("Packed 2 answers"), HasSubstr("Total 10/30")));

  const auto grades = [&](std::vector<std::string> words) {
    const os::Path out = tree.root() / "marks";
    words.insert(words.begin(), {"grade", zip.parent_path(), "--out", out});
    const os::ProcessResult graded =
        tree.run(words, {{"GPULAB_ROOT", course.root()}, {"GPULAB_DEVICE", "none"}});
    EXPECT_EQ(graded.code, 0) << graded.errors;
    return os::read_file(out / "grades.csv");
  };
  EXPECT_THAT(grades({}), AllOf(HasSubstr("AB12CD,10,"), Not(HasSubstr("warm_up"))));
  EXPECT_THAT(grades({"--only", "00"}), HasSubstr("AB12CD,10,30,10,0,0\n"));
  EXPECT_THAT(grades({"--only", "warm_up_fill"}), HasSubstr("AB12CD,0,0,0\n"));
  EXPECT_THAT(grades({"--only", "00", "--course", course_file("points.warm_up_fill = 2")}),
              HasSubstr("AB12CD,12,32,10,2,0,0\n"));
}

}  // namespace
}  // namespace gpulab::test::warm_ups
