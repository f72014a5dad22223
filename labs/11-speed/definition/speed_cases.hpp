#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

constexpr Target gpu_of(uint compute_units) { return {true, compute_units}; }
constexpr Target cpu_of(uint compute_units) { return {false, compute_units}; }

/// As many compute units as an H100 has.
constexpr Target big_gpu = gpu_of(132);

constexpr Case simulated_on(Target target, uint n, Data data = Data::random) {
  return {.n = n, .data = data, .target = target};
}

constexpr Case device_only_on(Target target, uint n, Data data = Data::random) {
  return {.n = n, .data = data, .simulated = false, .target = target};
}

struct SpeedOptions {
  /// The largest tile that an answer is likely to use. Some simulated cases are longer.
  uint tile = 8192;
  uint large = 1'000'000;
  /// For a task of many passes, which costs the simulator as much for one value as for a tile.
  bool few_on_gpu = false;
};

/// The pretend devices have few compute units, so that a few tiles already give a group several.
/// The lengths leave every remainder by 4, and both short and long ones by 16.
inline std::vector<CaseGroup> speed_cases(Random& random, const SpeedOptions& options = {}) {
  const uint tile = options.tile;
  const auto with_remainder = [&](uint least, uint remainder) {
    return least + 16 * random.between(1, 30) + remainder;
  };
  const auto costly = options.few_on_gpu ? device_only_on : simulated_on;
  return {
      {"small on a GPU",
       {costly(gpu_of(1), 1, Data::random), simulated_on(gpu_of(2), 6, Data::small),
        costly(gpu_of(3), 256, Data::repeated),
        simulated_on(gpu_of(2), with_remainder(256, 13), Data::extreme)}},
      {"small on a CPU",
       {simulated_on(cpu_of(1), 1), simulated_on(cpu_of(2), 7, Data::small),
        costly(cpu_of(3), 256, Data::extreme),
        simulated_on(cpu_of(2), with_remainder(256, 10), Data::repeated)}},
      {"many tiles on a GPU",
       {simulated_on(gpu_of(1), with_remainder(tile, 15)),
        costly(gpu_of(3), with_remainder(2 * tile, 2), Data::repeated),
        device_only_on(gpu_of(2), 4 * tile), device_only_on(gpu_of(1), 8 * tile + 1)}},
      {"many tiles on a CPU",
       {simulated_on(cpu_of(1), with_remainder(tile / 2, 9)),
        costly(cpu_of(3), with_remainder(2 * tile, 15), Data::extreme),
        device_only_on(cpu_of(2), 4 * tile), device_only_on(cpu_of(1), 8 * tile + 1)}},
      {"large",
       {device_only_on(big_gpu, with_remainder(options.large, 3)),
        device_only_on(big_gpu, with_remainder(256, 5)),
        device_only_on(gpu_of(1), with_remainder(options.large, 6), Data::repeated),
        device_only_on(cpu_of(2), with_remainder(options.large, 11), Data::repeated),
        device_only_on(cpu_of(16), with_remainder(options.large / 4, 1))}},
  };
}

}  // namespace gpulab::labs
