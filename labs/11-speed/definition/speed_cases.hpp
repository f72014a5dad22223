#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

constexpr Target gpu_of(uint compute_units) { return {true, compute_units}; }
constexpr Target cpu_of(uint compute_units) { return {false, compute_units}; }

/// As many compute units as an H100 has.
constexpr Target big_gpu = gpu_of(132);

constexpr Case case_on(Target target, uint n, Data data = Data::random) {
  return {.n = n, .data = data, .target = target};
}

struct SpeedOptions {
  /// The largest tile that an answer is likely to use. Some cases are longer.
  uint tile = 8192;
  uint large = 1'000'000;
};

/// The pretend devices have few compute units, so that a few tiles already give a group several.
/// The lengths leave every remainder by 4, and both short and long ones by 16.
inline std::vector<CaseGroup> speed_cases(Random& random, const SpeedOptions& options = {}) {
  const uint tile = options.tile;
  const auto with_remainder = [&](uint least, uint remainder) {
    return least + 16 * random.between(1, 30) + remainder;
  };
  return {
      {"small on a GPU",
       {case_on(gpu_of(1), 1, Data::random), case_on(gpu_of(2), 6, Data::small),
        case_on(gpu_of(3), 256, Data::repeated),
        case_on(gpu_of(2), with_remainder(256, 13), Data::extreme)}},
      {"small on a CPU",
       {case_on(cpu_of(1), 1), case_on(cpu_of(2), 7, Data::small),
        case_on(cpu_of(3), 256, Data::extreme),
        case_on(cpu_of(2), with_remainder(256, 10), Data::repeated)}},
      {"many tiles on a GPU",
       {case_on(gpu_of(1), with_remainder(tile, 15)),
        case_on(gpu_of(3), with_remainder(2 * tile, 2), Data::repeated),
        case_on(gpu_of(2), 4 * tile), case_on(gpu_of(1), 8 * tile + 1)}},
      {"many tiles on a CPU",
       {case_on(cpu_of(1), with_remainder(tile / 2, 9)),
        case_on(cpu_of(3), with_remainder(2 * tile, 15), Data::extreme),
        case_on(cpu_of(2), 4 * tile), case_on(cpu_of(1), 8 * tile + 1)}},
      {"large",
       {case_on(big_gpu, with_remainder(options.large, 3)),
        case_on(big_gpu, with_remainder(256, 5)),
        case_on(gpu_of(1), with_remainder(options.large, 6), Data::repeated),
        case_on(cpu_of(2), with_remainder(options.large, 11), Data::repeated),
        case_on(cpu_of(16), with_remainder(options.large / 4, 1))}},
  };
}

}  // namespace gpulab::labs
