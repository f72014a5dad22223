#include <fmt/core.h>

#include "grader/bench/benchmarks.hpp"
#include "grader/bench/stopwatch.hpp"

namespace gpulab {
namespace {

/// A synthetic class, and the folder for its marks.
class BenchClass {
 public:
  explicit BenchClass(const Selection& selection) : selection_(selection) {}

  /// A comment makes the text the student's own. No compiler's cache outlives a graded check.
  void hand_in(int student, const Exercise& exercise, const std::string& text, bool own) const {
    os::write_file(
        folder_.path() / fmt::format("class/student-{:04}", student) / exercise.file_name(),
        own ? fmt::format("{}// {}\n", text, student) : text);
  }

  [[nodiscard]] Measurement grade() const {
    std::vector<std::string> command{neighbour("gpulab"), "grade", folder_.path() / "class",
                                     "--out", folder_.path() / "marks"};
    for (const Exercise* exercise : selection_) {
      command.insert(command.end(), {"--only", exercise->name});
    }
    return measure(command);
  }

 private:
  const Selection& selection_;
  os::TemporaryFolder folder_;
};

}  // namespace

void time_grading(const Course& course, const Selection& selection) {
  constexpr int students = 3;
  const BenchClass graded(selection);
  double floors = 0;
  for (const Exercise* exercise : selection) {
    floors += students * floor_of(course, *exercise);
    for (int student = 0; student < students; ++student) {
      graded.hand_in(student, *exercise, os::read_file(course.solution_path(*exercise)), true);
    }
  }
  const double first = graded.grade().seconds;
  const double again = graded.grade().seconds;
  const double checks = students * static_cast<double>(selection.size());
  fmt::print(
      "{} checks take {:.1f} s: {:.2f} floors each, or {:.0f} a minute.\n"
      "The regrade takes {:.2f} s: {:.0f} times faster.\n",
      checks, first, first / floors, 60 * checks / first, again, first / again);
}

void time_class_sizes(const Course& course, const Selection& selection) {
  // Every student hands in every solution, but for one faulty answer that must be checked afresh.
  const Exercise& afresh = course.select_one("vector_add");
  const std::string faulty =
      os::read_file(course.root() / "solutions/00-first-steps/wrong/vector_add.no-guard.cl");
  const BenchClass graded(selection);
  const auto grade_new_answers = [&](int students) {
    for (const Exercise* exercise : selection) {
      const bool own = exercise == &afresh;
      const std::string text = own ? fmt::format("{}// of {}\n", faulty, students)
                                   : os::read_file(course.solution_path(*exercise));
      for (int student = 0; student < students; ++student) {
        graded.hand_in(student, *exercise, text, own);
      }
    }
    return graded.grade();
  };

  fmt::print("| Students | Seconds for each | Main process, MB |\n|--:|--:|--:|\n");
  // The class of one fills the store with the solutions' results.
  for (const int students : {1, 100, 1000}) {
    const Measurement run = grade_new_answers(students);
    fmt::print("| {} | {:.3f} | {:.0f} |\n", students, run.seconds / students, run.peak_megabytes);
  }
}

}  // namespace gpulab
