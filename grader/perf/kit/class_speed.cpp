#include <fmt/core.h>

#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "grader/perf/kit/benchmarks.hpp"
#include "grader/perf/kit/stopwatch.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

std::vector<int> class_sizes(const std::vector<int>& usual) {
  const std::string wanted = os::environment_variable("GPULAB_STUDENTS");
  return wanted.empty() ? usual : std::vector{std::stoi(wanted)};
}

/// A synthetic class, and the folder for its marks.
class BenchClass {
 public:
  explicit BenchClass(Selection selection) : selection_(std::move(selection)) {}

  /// A comment makes the text each student's own. No compiler's cache outlives a graded check.
  void hand_in(int students, const Exercise& exercise, const std::string& text) const {
    for (int student = 0; student < students; ++student) {
      os::write_file(
          folder_.path() / fmt::format("class/student-{:04}", student) / exercise.file_name(),
          fmt::format("{}// {}\n", text, student));
    }
  }

  [[nodiscard]] Measurement grade(const char* device = "cpu") const {
    std::vector<std::string> command{beside_program("gpulab"),
                                     "grade",
                                     folder_.path() / "class",
                                     "--out",
                                     folder_.path() / "marks",
                                     "--device",
                                     device};
    for (const Exercise* exercise : selection_) {
      command.insert(command.end(), {"--only", exercise->name});
    }
    return measure(command);
  }

 private:
  Selection selection_;
  os::ScratchFolder folder_;
};

}  // namespace

void time_grading(const Course& course, const Selection& exercises) {
  const Selection selection = kernel_exercises(exercises);
  const int students = class_sizes({3}).front();
  const BenchClass graded(selection);
  double floors = 0;
  for (const Exercise* exercise : selection) {
    floors += students * floor_of(course, *exercise);
    graded.hand_in(students, *exercise, os::read_file(course.solution_path(*exercise)));
  }
  const double checks = students * static_cast<double>(selection.size());
  for (const char* device : {"none", "cpu"}) {
    const double first = graded.grade(device).seconds;
    const double again = graded.grade(device).seconds;
    fmt::print(
        "With --device {}, {} checks take {:.1f} s: {:.2f} floors each, or {:.0f} a minute.\n"
        "The regrade takes {:.2f} s: {:.0f} times faster.\n",
        device, checks, first, first / floors, 60 * checks / first, again, first / again);
    std::fflush(stdout);
  }
}

void time_class_sizes(const Course& course, const Selection& exercises) {
  const Selection selection = kernel_exercises(exercises);
  // Every answer is the student's own and has a finding, which makes the largest exports. One goes
  // to the simulator, and the rest are refused on sight, or this would take hours.
  const Exercise& simulated = course.select_one("vector_add");
  const std::string faulty =
      os::read_file(course.root() / "solutions/00-first-steps/wrong/vector_add.no-guard.cl");
  fmt::print("| Students | Seconds for each | Main process, MB |\n|--:|--:|--:|\n");
  for (const int students : class_sizes({100, 1000})) {
    const BenchClass graded(selection);
    for (const Exercise* exercise : selection) {
      graded.hand_in(students, *exercise,
                     exercise == &simulated ? faulty
                                            : os::read_file(course.solution_path(*exercise)) +
                                                  "#include \"missing.h\"\n");
    }
    const Measurement run = graded.grade();
    fmt::print("| {} | {:.3f} | {:.0f} |\n", students, run.seconds / students, run.peak_megabytes);
  }
}

}  // namespace gpulab
