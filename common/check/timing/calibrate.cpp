#include "check/timing/calibrate.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "check/timing/forecast.hpp"
#include "check/timing/sizes.hpp"

namespace gpulab::bench {
namespace {

double warps_of(const Probe& probe) { return probe.groups * (probe.group_items / 32.0); }

class Calibrator {
 public:
  Calibrator(const DeviceInfo& device, const ProbeTimer& time)
      : time_(time),
        units_(static_cast<uint>(device.compute_units)),
        memory_bytes_(is_large_gpu(device) ? 1U << 29U : 1U << 27U),
        gpu_{.name = device.name, .compute_units = static_cast<double>(units_)} {}

  Gpu run() && {
    gpu_.launch = time_({"nothing"});
    const Probe starts{"nothing", 1024 * units_};
    gpu_.group_start = net_time(starts) / starts.groups;
    measure_prices();
    measure_delays();
    measure_cache();
    measure_occupancy();
    return std::move(gpu_);
  }

 private:
  [[nodiscard]] double net_time(const Probe& probe) const {
    const double time = time_(probe);
    return std::max(time - gpu_.launch, time / 2);
  }

  [[nodiscard]] double price_by(const EffortProbe& one) const {
    return net_time(one.probe) / (warps_of(one.probe) * one.probe.rounds * one.per_round);
  }

  void measure_prices() {
    using enum Effort;
    Efforts& prices = gpu_.prices;
    for (const EffortProbe& one : price_probes(units_, memory_bytes_)) {
      prices[one.effort] = price_by(one);
    }
    // A scattered piece is counted as a read too.
    prices[scattered_piece] = std::max(0.0, prices[scattered_piece] - prices[memory_read]);
    prices[access] = prices[floating];
    // No exercise allows doubles and not every card has them, so this is not measured.
    prices[double_precision] = 4 * prices[floating];
  }

  void measure_delays() {
    using enum Effort;
    for (const EffortProbe& one : delay_probes(memory_bytes_)) {
      gpu_.delays[one.effort] = net_time(one.probe) / (one.probe.rounds * one.per_round);
    }
    Efforts& delays = gpu_.delays;
    delays[integer] = delays[access] = delays[cache_pass] = delays[floating];
    delays[local_atomic] = delays[local_pass];
    // These are sequences of plain instructions.
    for (const Effort effort :
         {double_precision, special, division, float_division, transcendental}) {
      delays[effort] = delays[floating] * gpu_.prices[effort] / gpu_.prices[floating];
    }
  }

  /// The largest buffer that is read at nearly the cache's speed.
  void measure_cache() {
    const std::vector<EffortProbe> probes = price_probes(units_, memory_bytes_);
    EffortProbe reads = *std::ranges::find(probes, Effort::read_sector, &EffortProbe::effort);
    const double limit =
        (3 * gpu_.prices[Effort::read_sector] + gpu_.prices[Effort::memory_read] / 2) / 4;
    do {
      gpu_.cache_bytes = reads.probe.bytes;
      reads.probe.bytes *= 2;
    } while (reads.probe.bytes < memory_bytes_ / 4 && price_by(reads) < limit);
  }

  /// Groups that only wait take as long as one of them, until the units are full.
  [[nodiscard]] double groups_at_once(uint group_items, uint local_bytes) const {
    constexpr uint groups_per_unit = 128;
    Probe waits{"chase", units_, group_items, 4096, Probe{}.bytes, 32, local_bytes};
    const double alone = net_time(waits);
    waits.groups *= groups_per_unit;
    return std::max(1.0, groups_per_unit * alone / net_time(waits));
  }

  void measure_occupancy() {
    constexpr uint large_group = 256;
    constexpr uint much_local = 16 << 10U;
    const auto nearest = [](double count) { return std::exp2(std::round(std::log2(count))); };
    gpu_.groups_per_unit = nearest(groups_at_once(32, 4));
    gpu_.items_per_unit = large_group * std::round(groups_at_once(large_group, 4));
    gpu_.local_bytes_per_unit = much_local * (std::round(groups_at_once(32, much_local)) + 0.5);
  }

  const ProbeTimer& time_;
  uint units_;
  uint memory_bytes_;
  Gpu gpu_;
};

}  // namespace

ProbeTimer timer_on(const Course& course, const Track& track) {
  return [source = os::read_file(course.root() / "kernels/probes.cl"), &track](const Probe& probe) {
    std::vector<Trial> trials;
    trials.push_back(probe.trial());
    const Timing timing =
        time_job({source, {}, {{.lent = &trials[0].plan()}}, track.device.index}, trials, track);
    if (timing.failure) {
      throw std::runtime_error(failure_text(fmt::format("{} cannot be measured", track.device.name),
                                            probe.kernel, *timing.failure));
    }
    return timing.fastest() * 1e9;
  };
}

Gpu calibrate(const DeviceInfo& device, const ProbeTimer& time) {
  return Calibrator(device, time).run();
}

std::map<std::string, double> estimate_solutions(const Course& course, const Gpu& gpu) {
  const Forecaster forecaster(course, gpu, WorkerLimits{}.simulator);
  std::map<std::string, double> seconds;
  std::mutex mutex;
  os::for_each_index(course.exercises().size(), os::core_count(), [&](std::size_t index) {
    const Exercise& exercise = course.exercises()[index];
    const os::Path path = course.solution_path(exercise);
    if (!exercise.form.has_kernels || !exercise.own_folder.empty() ||
        !std::filesystem::exists(path)) {
      return;
    }
    if (const std::optional<Forecast> forecast = forecaster.forecast(exercise, course.load(path))) {
      const std::lock_guard lock(mutex);
      seconds[exercise.name] = forecast->answer.seconds;
    }
  });
  return seconds;
}

}  // namespace gpulab::bench
