#include "check/timing/roofs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <future>
#include <stdexcept>

#include "check/timing/sizes.hpp"

namespace gpulab::bench {
namespace {

constexpr uint calibration_group = 256;
constexpr uint chain_count = 4;
/// The bytes of a chain, as 32-bit values.
constexpr uint chain_lanes = 16;

class Calibration {
 public:
  Calibration(const Course& course, const Track& track)
      : source_(os::read_file(course.root() / "kernels/calibration.cl")), track_(track) {}

  [[nodiscard]] double copy_rate() const {
    const uint words = is_large_gpu(track_.device) ? 1U << 26U : 1U << 24U;
    // An idle GPU takes a while to start, which must not count against one short copy.
    const uint copies = track_.device.type == DeviceInfo::Type::gpu ? 16 : 1;
    const double seconds = fastest_of("copy", [&](Trial& trial) {
      const auto values = trial.values<uint>(words);
      const BufferId in = trial.input(values);
      const BufferId out = trial.output<uint>(words);
      for (uint copy = 0; copy < copies; ++copy) {
        trial.launch(cover(words / 4, calibration_group), {in, out});
      }
      trial.expect(out, values);
    });
    return 2.0 * sizeof(uint) * words * copies / seconds;
  }

  [[nodiscard]] double arithmetic_rate(Arithmetic arithmetic) const {
    const auto count_bits = [](auto value, auto x, auto /*y*/) {
      return static_cast<decltype(x)>(std::popcount(value)) ^ x;
    };
    switch (arithmetic) {
      case Arithmetic::floating:
        return 2 * round_rate<float>("multiply_add",
                                     [](float value, float x, float y) { return value * x + y; });
      case Arithmetic::integer:
        return 2 * round_rate<uint>("xor_add",
                                    [](uint value, uint x, uint y) { return (value ^ x) + y; });
      default:
        return std::max(round_rate<uint>("count_bits", count_bits),
                        round_rate<std::uint64_t>("count_long_bits", count_bits));
    }
  }

 private:
  template <class LayOut>
  double fastest_of(const std::string& kernel, LayOut lay_out) const {
    std::vector<Trial> trials;
    Job job{source_, {}, {}, track_.device.index};
    // A CPU's cache may hold one set of data, but a GPU's is far smaller.
    const std::size_t sets = track_.device.type == DeviceInfo::Type::gpu ? 1 : 2;
    trials.reserve(sets);
    while (trials.size() < sets) {
      Trial& trial = trials.emplace_back(Case{.data = Data::random}, Random(trials.size() + 1));
      lay_out(trial);
      trial.name_default_kernel(kernel);
      job.runs.push_back({.lent = &trial.plan()});
    }
    const Timing timing = time_job(job, trials, track_);
    if (timing.failure) {
      throw std::runtime_error(
          failure_text(fmt::format("the roofs of {} cannot be measured", track_.device.name),
                       kernel, *timing.failure));
    }
    return timing.fastest();
  }

  /// Rounds of 32 bits a second, of a kernel made by CHAINS.
  template <class T, class Round>
  double round_rate(const std::string& kernel, Round round) const {
    constexpr std::size_t lanes = chain_lanes * sizeof(uint) / sizeof(T);
    constexpr std::size_t own_values = (chain_count + 2) * lanes;
    const uint rounds = track_.device.type == DeviceInfo::Type::cpu ? 1024 : 4096;
    const uint items = static_cast<uint>(track_.device.compute_units) * 8 * calibration_group;
    const double seconds = fastest_of(kernel, [&](Trial& trial) {
      std::vector<T> in(2 * own_values);
      for (T& value : in) {
        // Such floats stay small whole numbers, and so exact, fused or not.
        value = std::is_floating_point_v<T> ? static_cast<T>(trial.random().between(0, 1)) * 2 - 1
                                            : static_cast<T>(trial.random().bits());
      }
      std::vector<T> sums(items * lanes);
      for (std::size_t cell = 0; cell < 2 * lanes; ++cell) {
        const T* own = &in[cell / lanes * own_values + cell % lanes];
        for (std::size_t chain = 0; chain < chain_count; ++chain) {
          T value = own[chain * lanes];
          for (uint done = 0; done < rounds; ++done) {
            value = round(value, own[chain_count * lanes], own[(chain_count + 1) * lanes]);
          }
          sums[cell] += value;
        }
      }
      for (std::size_t cell = 2 * lanes; cell < sums.size(); ++cell) {
        sums[cell] = sums[cell - 2 * lanes];
      }
      const BufferId out = trial.output<Word<T>>(std::size_t{items} * chain_lanes);
      trial.launch(cover(items, calibration_group), {trial.input(words_of(in)), out, rounds});
      trial.expect(out, words_of(sums));
    });
    return static_cast<double>(items) * chain_count * chain_lanes * rounds / seconds;
  }

  /// A trial has no buffers of 64-bit values.
  template <class T>
  using Word = std::conditional_t<std::is_floating_point_v<T>, float, uint>;

  template <class T>
  static std::vector<Word<T>> words_of(const std::vector<T>& values) {
    std::vector<Word<T>> words(values.size() * sizeof(T) / sizeof(uint));
    std::memcpy(words.data(), values.data(), values.size() * sizeof(T));
    return words;
  }

  std::string source_;
  const Track& track_;
};

}  // namespace

double Roofs::copy_seconds(const Workload& workload) const {
  return workload.bytes / bytes_per_second;
}

double Roofs::arithmetic_seconds(const Workload& workload) const {
  return workload.operations > 0
             ? workload.operations / operations_per_second.at(workload.arithmetic)
             : 0;
}

double Roofs::share(const Workload& workload, double seconds) const {
  return std::max(copy_seconds(workload), arithmetic_seconds(workload)) / seconds;
}

void measure_roofs(Roofs& roofs, const Workload& workload, const Course& course,
                   const Track& track) {
  const Calibration calibration(course, track);
  // On a GPU the kernels take so little of this time that the fastest runs do not meet.
  std::future<double> copy_rate = std::async(
      track.device.type == DeviceInfo::Type::gpu ? std::launch::async : std::launch::deferred, [&] {
        return roofs.bytes_per_second == 0 ? calibration.copy_rate() : roofs.bytes_per_second;
      });
  if (workload.operations > 0 && !roofs.operations_per_second.contains(workload.arithmetic)) {
    const double rate = calibration.arithmetic_rate(workload.arithmetic);
    roofs.operations_per_second[workload.arithmetic] = rate;
  }
  roofs.bytes_per_second = copy_rate.get();
}

}  // namespace gpulab::bench
