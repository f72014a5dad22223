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
};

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
