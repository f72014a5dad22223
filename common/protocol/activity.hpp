#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

// What the simulator counts for an estimate of time. docs/estimate.md states the rules.
namespace gpulab {

/// Something that takes a GPU time.
enum class Effort : std::uint8_t {
  // Instructions, each for a whole warp.
  integer,
  floating,
  double_precision,
  /// A conversion, a popcount or a native function.
  special,
  division,
  float_division,
  transcendental,
  access,
  barrier,
  /// The part of the arithmetic that is spent on idle lanes.
  idle,

  local_pass,
  local_atomic,
  /// Through a compute unit's own cache, which has banks like local memory.
  cache_pass,
  // What comes from the shared cache, and goes to it.
  read_sector,
  written_line,
  // Pieces that come from memory, and go to it.
  memory_read,
  memory_write,
  /// Such a piece that lies far from the others of its request.
  scattered_piece,
  /// One turn of atomics on a sector.
  atomic,
  /// Such a turn in the busiest stretch of memory.
  queued_atomic,

  // A warp waits for its loads, by where the slowest comes from.
  near_wait,
  far_wait,
  memory_wait,
};

constexpr std::size_t effort_count = static_cast<std::size_t>(Effort::memory_wait) + 1;
constexpr std::uint32_t cache_line_bytes = 128;
constexpr std::uint32_t memory_piece_bytes = 64;

/// A number for each kind of effort: how often it is made, or what it costs.
struct Efforts {
  std::array<double, effort_count> amounts{};

  double& operator[](Effort effort) { return amounts[static_cast<std::size_t>(effort)]; }
  double operator[](Effort effort) const { return amounts[static_cast<std::size_t>(effort)]; }
  Efforts& operator+=(const Efforts& more) {
    std::ranges::transform(amounts, more.amounts, amounts.begin(), std::plus());
    return *this;
  }
  /// All instructions but accesses and barriers.
  [[nodiscard]] double arithmetic() const {
    double sum = 0;
    for (std::size_t index = 0; index < static_cast<std::size_t>(Effort::access); ++index) {
      sum += amounts[index];
    }
    return sum;
  }
};

/// What one or more launches of a kernel do.
struct Activity {
  std::string kernel{};
  double launches = 0;
  /// Of all the launches.
  double groups = 0;
  std::size_t group_items = 0;
  std::size_t local_bytes = 0;
  std::map<int, Efforts> by_line{};
  /// A group's chain is what its slowest warp does, from each barrier to the next. This is the sum
  /// for all groups.
  Efforts chains{};
  /// The sum for the slowest group of each launch.
  Efforts longest_chains{};

  [[nodiscard]] Efforts total() const {
    Efforts sum;
    for (const auto& [line, efforts] : by_line) {
      sum += efforts;
    }
    return sum;
  }
};

}  // namespace gpulab
