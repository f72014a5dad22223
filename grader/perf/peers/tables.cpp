#include "tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "clock.hpp"
#include "libraries.hpp"
#include "one_core.hpp"
#include "steps.hpp"

namespace gpulab::peers {
namespace {

std::string peer_cells(std::optional<double> peer, double ours) {
  return peer ? fmt::format("{:.3f} | {:.2f}", *peer, *peer / ours) : "|";
}

/// Pairs in a nanosecond. One core would take minutes over all the queries, so it gets the first.
double rate_on_one_core(decltype(&nearest_by_popcount) nearest, const Problem& problem) {
  Words found(std::min(problem.counts[0], 64U));
  const double milliseconds = median_milliseconds([&] {
    for (std::size_t q = 0; q < found.size(); ++q) {
      found[q] = nearest(&problem.inputs[0][4 * q], problem.inputs[1]);
    }
  });
  verify(problem, found, "one core");
  return static_cast<double>(found.size()) * problem.counts[1] / milliseconds / 1e6;
}

/// A Hopper multiprocessor counts the bits of 16 words in a clock cycle, and a pair is four words.
void print_popcount_limit(const cl::Device& gpu, double rate) {
  const cl_uint units = gpu.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  const cl_uint megahertz = gpu.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  const double counts = 16.0 * units * megahertz / 1e3;
  fmt::print(
      "\nAt 16 for each of {} units and cycle of {} MHz, the limit is {:.0f} popcounts/ns. The "
      "solution takes three for a pair, and reaches {:.0f}% of it.\n",
      units, megahertz, counts, 100 * 3 * rate / counts);
}

}  // namespace

std::string race(Track& track, const cl::Device& device, const Problem& problem) {
  const Timing ours = track.time(solution_of(problem.job));
  const std::string cub = peer_cells(time_cub(device, problem), ours.milliseconds);
  const std::string boost = peer_cells(time_boost(device, problem), ours.milliseconds);
  return fmt::format("| {} | {:.3f} | {} | {} | {} |", problem.title, ours.milliseconds, cub, boost,
                     ours.profile);
}

void print_race(const std::vector<std::string>& rows) {
  fmt::print(
      "\n| Job | Solution | CUB | Ratio | Boost.Compute | Ratio | The solution's kernels |\n"
      "|---|--:|--:|--:|--:|--:|---|\n{}\n",
      join(rows, "\n"));
}

void print_answers(Track& track, const Problem& problem, const std::vector<Answer>& answers) {
  fmt::print("\n| {} | ms | Kernels |\n|---|--:|---|\n", problem.title);
  for (const Answer& answer : answers) {
    const Timing timing = track.time(answer);
    fmt::print("| {} | {:.3f} | {} |\n", answer.title, timing.milliseconds, timing.profile);
  }
}

void print_ladder(const std::vector<cl::Device>& devices, const Problem& problem) {
  fmt::print("\n| {} queries, {} strings | Pairs/ns | Gain |\n|---|--:|--:|\n", problem.counts[0],
             problem.counts[1]);
  const double lowest = rate_on_one_core(nearest_by_bit_loop, problem);
  const auto rung = [&](const std::string& title, double rate) {
    fmt::print("| {} | {:.3f} | {:.1f} |\n", title, rate, rate / lowest);
  };
  rung("one core, a loop over the bits", lowest);
  rung("one core, SIMD within a register", rate_on_one_core(nearest_within_register, problem));
  rung("one core, hardware popcount", rate_on_one_core(nearest_by_popcount, problem));
  double rate = 0;
  for (const cl::Device& device : devices) {
    const Timing timing = Track(device, problem).time(solution_of(problem.job));
    rate = 1.0 * problem.counts[0] * problem.counts[1] / timing.milliseconds / 1e6;
    rung(fmt::format("OpenCL, {} units of {}", device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                     device.getInfo<CL_DEVICE_NAME>()),
         rate);
  }
  const std::string last = devices.back().getInfo<CL_DEVICE_NAME>();
  if (contains(last, "H100") || contains(last, "H200")) {
    print_popcount_limit(devices.back(), rate);
  }
}

}  // namespace gpulab::peers
