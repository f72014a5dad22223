// Times the solutions of lab 11 beside CUB and Boost.Compute. docs/performance.md has the results.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/os/files.hpp"
#include "steps.hpp"
#include "tables.hpp"
#include "workers/opencl/devices.hpp"

namespace gpulab::peers {
namespace {

struct Options {
  std::vector<std::string> jobs{"fast_sum", "fast_scan", "fast_histogram", "fast_sort",
                                "fast_neighbours"};
  std::vector<std::string> files;
  bool cpu = false;
  bool steps = false;
  std::uint32_t n = 0;
};

/// The first CPU and then the first GPU, as far as there are any. The last is the one to time.
std::vector<cl::Device> chosen_devices(bool cpu_only) {
  const std::vector<cl::Device> all = device::all_devices();
  std::vector<cl::Device> chosen;
  for (const bool gpu : {false, true}) {
    const auto found = std::ranges::find(all, gpu, is_gpu);
    if (found != all.end() && !(gpu && cpu_only)) {
      chosen.push_back(*found);
    }
  }
  if (chosen.empty()) {
    throw std::runtime_error(cpu_only ? "OpenCL has no CPU device" : "OpenCL has no device");
  }
  return chosen;
}

std::vector<Answer> further_answers(const Options& options, const std::string& job,
                                    const cl::Device& device) {
  std::vector<Answer> answers = options.steps ? steps_of(job, device) : std::vector<Answer>();
  for (const std::string& file : options.files) {
    if (os::Path(file).filename().string().starts_with(job)) {
      answers.push_back({file, os::read_file(file)});
    }
  }
  return answers;
}

void run(const Options& options) {
  if (!std::filesystem::exists("solutions/11-speed")) {
    throw std::runtime_error(
        "there is no solutions/11-speed here: run this in the kit's top folder");
  }
  const std::vector<cl::Device> devices = chosen_devices(options.cpu);
  const cl::Device& device = devices.back();
  const std::uint32_t n = options.n != 0 ? options.n : 1U << (is_gpu(device) ? 28U : 24U);
  fmt::print("Median wall time in ms on {}, driver {}, for {} uints.\n",
             device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DRIVER_VERSION>(), n);

  std::vector<std::string> rows;
  for (const std::string& job : options.jobs) {
    for (const Problem& problem : problems_of(job, n)) {
      Track track(device, problem);
      if (job == "fast_sum") {
        rows.push_back(
            fmt::format("| the driver's copy | {:.3f} | | | | | |", track.copy_milliseconds()));
      }
      rows.push_back(race(track, device, problem));
      if (const auto answers = further_answers(options, job, device); !answers.empty()) {
        print_answers(track, problem, answers);
      }
      if (job == "fast_neighbours") {
        print_ladder(devices, problem);
      }
    }
  }
  print_race(rows);
}

int parse_and_run(int argc, char** argv) {
  Options options;
  CLI::App app("Times the solutions of lab 11 beside the peers that lie next to this program.");
  app.add_option("jobs", options.jobs, "All by default")->check(CLI::IsMember(options.jobs));
  app.add_flag("--cpu", options.cpu, "Time the CPU even if there is a GPU");
  app.add_flag("--steps", options.steps, "Also time the tuning steps");
  app.add_option("--also", options.files, "Also time these trusted files, named like fast_sum.*.cl")
      ->check(CLI::ExistingFile);
  app.add_option("-n", options.n, "The number of uints: 2^28 on a GPU and 2^24 on a CPU by default")
      ->check(CLI::Range(1U, 1U << 28U));
  CLI11_PARSE(app, argc, argv);
  run(options);
  return 0;
}

}  // namespace
}  // namespace gpulab::peers

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    return gpulab::peers::parse_and_run(argc, argv);
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s failed with OpenCL error %d\n", error.what(), error.err());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}
