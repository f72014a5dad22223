#include "timed_kernels.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "check/checker.hpp"
#include "check/timing/forecast.hpp"
#include "check/timing/task.hpp"
#include "run/machine.hpp"

namespace gpulab::model {
namespace {

std::string exercise_of(const os::Path& file) {
  const std::string name = file.filename();
  return name.substr(0, name.find('.'));
}

std::vector<os::Path> files_of(const Course& course, const Exercise& exercise) {
  const os::Path solution = course.solution_path(exercise);
  std::vector<os::Path> files{solution};
  for (const char* folder : {"right", "wrong"}) {
    for (const os::Path& file : os::list_folder(solution.parent_path() / folder)) {
      // With a whole GPU's work-items on a few cells, a compare-and-swap loop may take hours.
      if (exercise_of(file) == exercise.name && !contains(os::read_file(file), "cmpxchg")) {
        files.push_back(file);
      }
    }
  }
  return files;
}

void print_time(const Course& course, const bench::Task& task, const std::string& file,
                const bench::Track& track) {
  const bench::Timing timing = task.time(course.load(course.root() / "solutions" / file), track);
  if (timing.failure) {
    fmt::print("# {}: {}\n", file, timing.failure->title);
  } else {
    fmt::print("{} {:.3e}\n", file, timing.fastest());
  }
  std::fflush(stdout);
}

}  // namespace

bool is_fitted(const Exercise& exercise) {
  // Half of each lab, chosen before the times were taken.
  static const std::set<std::string> fitted{
      "histogram",       "transpose", "matmul",      "reduce_sum", "vector_add",
      "classify_floats", "shade",     "grayscale",   "mandelbrot", "hamming128",
      "permute",         "amplify",   "polynomial",  "box_blur",   "gaussian_separable",
      "median3x3",       "argmax",    "scan_naive",  "scan_large", "variable_blur",
      "fast_sum",        "fast_sort", "hunt_groups", "equalise"};
  return fitted.contains(exercise.name);
}

void print_files(const Course& course, const Selection& exercises) {
  Checker checker(settings_for_device(std::string(no_device)));
  for (const Exercise* exercise : exercises) {
    for (const os::Path& file : files_of(course, *exercise)) {
      if (exercise->benchmark &&
          bench::may_be_estimated(checker.check(*exercise, course.load(file)))) {
        fmt::print("{}\n", file.lexically_relative(course.root() / "solutions").string());
      }
    }
  }
}

void print_times(const Course& course, const std::vector<std::string>& files, uint size) {
  const bench::Track track{open_device(""), WorkerLimits{}.device};
  fmt::print("# The fastest of the verified runs on {}, in seconds.\n", track.device.name);
  // The next exercises are laid out meanwhile, but two programs must never share the device.
  const unsigned jobs = std::max(1U, os::core_count() / 5);
  std::mutex device;
  os::for_each_index(course.exercises().size(), jobs, [&](std::size_t index) {
    const Exercise& exercise = course.exercises()[index];
    std::optional<bench::Task> task;
    for (const std::string& file : files) {
      if (exercise_of(file) != exercise.name || !exercise.benchmark) {
        continue;
      }
      if (!task) {
        task.emplace(exercise, size != 0 ? size : exercise.benchmark->large_size, default_seed);
      }
      const std::lock_guard lock(device);
      print_time(course, *task, file, track);
    }
  });
}

std::vector<TimedKernel> read_times(const Course& course, const Selection& exercises) {
  std::vector<TimedKernel> kernels;
  for (const std::string& line :
       split_lines(os::read_file(course.root() / "grader/perf/model/h100-times.txt"))) {
    const std::size_t space = line.find(' ');
    const Exercise* exercise = course.find(exercise_of(line.substr(0, space)));
    if (std::ranges::count(exercises, exercise) > 0) {
      kernels.push_back({exercise, line.substr(0, space), std::stod(line.substr(space))});
    }
  }
  return kernels;
}

}  // namespace gpulab::model
