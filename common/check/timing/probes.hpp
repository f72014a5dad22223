#pragma once

#include <string>
#include <vector>

#include "exercise/trial.hpp"
#include "protocol/activity.hpp"

// The launches of kernels/probes.cl that measure a GPU.
namespace gpulab::bench {

struct Probe {
  std::string kernel;
  uint groups = 1;
  uint group_items = 256;
  uint rounds = 1;
  /// Of the buffer that it walks through: a power of two.
  uint bytes = 1U << 12U;
  /// In cells, from one round to the next.
  uint stride = 0;
  uint local_bytes = 4;

  [[nodiscard]] Trial trial() const;
};

/// A probe that spends its time on one effort, and how often a warp makes that in a round.
struct EffortProbe {
  Effort effort;
  double per_round;
  Probe probe;
};

/// Each fills a GPU with so many compute units. `memory_bytes` is far more than its caches hold.
std::vector<EffortProbe> price_probes(uint compute_units, uint memory_bytes);
/// Each is one group, in which every effort waits for the one before.
std::vector<EffortProbe> delay_probes(uint memory_bytes);

}  // namespace gpulab::bench
