#pragma once

#include <optional>
#include <vector>

#include "estimate/gpu.hpp"

namespace gpulab {

enum class Bound : std::uint8_t { memory, arithmetic, local_memory, atomics, latency, launches };

/// As JSON spells it.
std::string_view key_of(Bound bound);

/// How long some launches would take on a GPU, and what takes most of that time.
struct TimeEstimate {
  double seconds = 0;
  Bound bound = Bound::launches;
  /// The line that takes more than half of the bound's time, or 0.
  int line = 0;
  /// The effort that takes most of it there, or else in the whole kernel.
  std::optional<Effort> effort{};
  /// The share of the lanes that are idle in that kernel's arithmetic.
  double idle_share = 0;
  /// The share of the GPU's places for work-items that this kernel fills.
  double occupancy = 0;

  /// The times add up, and the longer part says what bounds them.
  void add(const TimeEstimate& part);

 private:
  double longest_part_ = 0;
};

TimeEstimate estimate_time(const Activity& activity, const Gpu& gpu);
TimeEstimate estimate_time(const std::vector<Activity>& activities, const Gpu& gpu);

/// The estimate for an answer, as reports show it.
struct Forecast {
  TimeEstimate answer;
  std::string gpu;
  /// "a size of 4000 by 4000".
  std::string size{};
  std::optional<double> solution_seconds{};
};

}  // namespace gpulab
