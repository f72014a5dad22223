#include <fmt/core.h>

#include <algorithm>

#include "check/workers.hpp"
#include "grader/bench/benchmarks.hpp"
#include "grader/bench/stopwatch.hpp"

namespace gpulab {
namespace {

double launcher_seconds(const Course& course) {
  constexpr int repeats = 9;
  std::vector<double> differences;
  differences.reserve(repeats);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    differences.push_back(measure({course.root() / "gpulab", "--version"}).seconds -
                          measure({beside_program("gpulab"), "--version"}).seconds);
  }
  return median(differences);
}

}  // namespace

void time_checks(const Course& course, const Selection& selection) {
  const os::TemporaryFolder folder;
  std::vector<double> floors;
  std::vector<double> checks;
  std::vector<double> errors;
  fmt::print(
      "| Exercise | Floor, s | Check, floors | Compile error, floors |\n|---|--:|--:|--:|\n");
  for (const Exercise* exercise : selection) {
    const os::Path file = folder.path() / exercise->file_name();
    const auto check = [&](const std::string& text, int code) {
      os::write_file(file, text);
      return measure({beside_program("gpulab"), "check", "--file", file}, code).seconds /
             floors.back();
    };
    const std::string solution = os::read_file(course.solution_path(*exercise));
    floors.push_back(floor_of(course, *exercise));
    checks.push_back(check(solution, 0));
    errors.push_back(check(solution + "not C;\n", 1));
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} |\n", exercise->name, floors.back(), checks.back(),
               errors.back());
    std::fflush(stdout);
  }
  fmt::print("| median | {:.2f} | {:.2f} | {:.2f} |\n", median(floors), median(checks),
             median(errors));
  const auto most = [](const std::vector<double>& values) {
    return *std::max_element(values.begin(), values.end());
  };
  fmt::print("| most | {:.2f} | {:.2f} | {:.2f} |\n", most(floors), most(checks), most(errors));
  fmt::print("\nThe launcher adds {:.3f} s.\n", launcher_seconds(course));
}

}  // namespace gpulab
