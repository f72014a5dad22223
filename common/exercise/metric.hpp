#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gpulab {

/// What the cost model counts. docs/cost-model.md defines each.
enum class Metric : std::uint8_t {
  global_reads,
  global_writes,
  sectors,
  constant_reads,
  local_accesses,
  bank_passes,
  global_atomics,
  local_atomics,
  barriers,
  work,
  span,
  instructions,
  // The rest are for host code, and docs/host-exercises.md defines them.
  moved_bytes,
  buffer_bytes,
  builds,
  launches,
  launch_chain,
  command_chain,
  busiest_device,
};

/// Of those for kernels.
constexpr std::size_t metric_count = static_cast<std::size_t>(Metric::instructions) + 1;

struct MetricText {
  /// The name in JSON.
  std::string_view key;
  /// Reads well after a number: "90 bank passes".
  std::string_view unit;
  /// Why too many are slow on a GPU.
  std::string_view meaning;
};

const MetricText& text_of(Metric metric);

}  // namespace gpulab
