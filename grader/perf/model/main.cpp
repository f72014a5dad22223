// Holds the estimate of time against a real GPU. docs/estimate.md has the commands and the results.

#include <fmt/core.h>

#include <stdexcept>

#include "accuracy.hpp"
#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "check/timing/calibrate.hpp"
#include "check/timing/forecast.hpp"

namespace gpulab::model {
namespace {

std::vector<TimedKernel> with_estimates(const Course& course, const Selection& exercises) {
  std::vector<TimedKernel> kernels = read_times(course, exercises);
  const bench::Forecaster forecaster(course, shipped_gpu(), WorkerLimits{}.simulator);
  os::for_each_index(kernels.size(), os::core_count(), [&](std::size_t index) {
    TimedKernel& kernel = kernels[index];
    const std::optional<Forecast> forecast = forecaster.forecast(
        *kernel.exercise, course.load(course.root() / "solutions" / kernel.file));
    if (!forecast) {
      throw std::runtime_error("there is no estimate for " + kernel.file);
    }
    kernel.estimate = forecast->answer.seconds;
  });
  return kernels;
}

void run(const std::string& command, const std::vector<std::string>& words) {
  const Course course = Course::built_in();
  if (command == "files") {
    print_files(course, course.select(words));
  } else if (command == "times" || command == "small-times") {
    print_times(course, words, command == "times" ? 0 : 64);
  } else if (command == "accuracy") {
    fmt::print("{}", accuracy_text(with_estimates(course, course.select(words))));
  } else if (command == "plot") {
    fmt::print("{}", accuracy_plot(with_estimates(course, course.select(words))));
  } else if (command == "gpu") {
    Gpu gpu = shipped_gpu();
    gpu.solutions = bench::estimate_solutions(course, gpu);
    fmt::print("{}", gpu_file_text(gpu));
  } else {
    throw std::runtime_error(
        "usage: gpulab-model-bench files|accuracy|plot [EXERCISE...], times|small-times FILE..., "
        "or gpu");
  }
}

}  // namespace
}  // namespace gpulab::model

int main(int count, char** arguments) {
  try {
    gpulab::model::run(count > 1 ? arguments[1] : "",
                       {arguments + std::min(count, 2), arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
