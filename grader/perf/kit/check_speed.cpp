#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/os/scratch.hpp"
#include "grader/authoring/variants.hpp"
#include "grader/perf/kit/benchmarks.hpp"
#include "grader/perf/kit/stopwatch.hpp"
#include "run/workers.hpp"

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

double most(const std::vector<double>& values) {
  return *std::max_element(values.begin(), values.end());
}

/// The rows of the table of checks, by column.
class CheckTimes {
 public:
  using Row = std::array<double, 4>;

  static void print(std::string_view label, const Row& row) {
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", label, row[0], row[1], row[2],
               row[3]);
    std::fflush(stdout);
  }

  void add(const Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      columns_.at(column).push_back(row.at(column));
    }
  }

  void print_summary(const std::string& subject) const {
    if (columns_.front().empty()) {
      return;
    }
    Row row{};
    std::transform(columns_.begin(), columns_.end(), row.begin(), median);
    print(subject + ": median", row);
    std::transform(columns_.begin(), columns_.end(), row.begin(), most);
    print(subject + ": most", row);
  }

 private:
  std::array<std::vector<double>, std::tuple_size_v<Row>> columns_;
};

}  // namespace

void time_checks(const Course& course, const Selection& selection) {
  const os::ScratchFolder folder;
  CheckTimes kernels;
  CheckTimes with_launch_code;
  fmt::print(
      "| Exercise | Floor, s | No device, floors | With the device, floors | Compile error, floors "
      "|\n|---|--:|--:|--:|--:|\n");
  for (const Exercise* exercise : selection) {
    if (!exercise->form.has_kernels) {
      continue;
    }
    const os::Path file = folder.path() / exercise->file_name();
    const double floor = floor_of(course, *exercise);
    const auto check = [&](const std::string& text, const char* device, int code) {
      os::write_file(file, text);
      return measure({beside_program("gpulab"), "check", "--file", file, "--device", device}, code)
                 .seconds /
             floor;
    };
    const std::string solution = os::read_file(course.solution_path(*exercise));
    const CheckTimes::Row row{floor, check(solution, "none", 0), check(solution, "cpu", 0),
                              check(solution + "not C;\n", "cpu", 1)};
    CheckTimes::print(exercise->name, row);
    (kernel_exercises({exercise}).empty() ? with_launch_code : kernels).add(row);
  }
  kernels.print_summary("kernels");
  with_launch_code.print_summary("launch code");
  fmt::print("\nThe launcher adds {:.3f} s.\n", launcher_seconds(course));
}

void time_findings(const Course& course, const Selection& selection) {
  const std::array devices{"none", "cpu"};
  std::array<std::vector<double>, devices.size()> floors;
  for (const Exercise* exercise : kernel_exercises(selection)) {
    const double floor = floor_of(course, *exercise);
    for (const os::Path& variant : variants_of(course, *exercise, "wrong")) {
      for (std::size_t index = 0; index < devices.size(); ++index) {
        floors.at(index).push_back(
            seconds_until_shown({beside_program("gpulab"), "check", exercise->name, "--file",
                                 variant, "--device", devices.at(index)},
                                " error: ") /
            floor);
      }
    }
  }
  if (floors.front().empty()) {
    return;
  }
  fmt::print(
      "| First finding of {} wrong variants, floors | No device | With the device "
      "|\n|---|--:|--:|\n",
      floors.front().size());
  fmt::print("| median | {:.2f} | {:.2f} |\n", median(floors[0]), median(floors[1]));
  fmt::print("| most | {:.2f} | {:.2f} |\n", most(floors[0]), most(floors[1]));
}

}  // namespace gpulab
