#pragma once

#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// Follows one warp round its loops, to tell one that cannot end from one that is only long.
class LoopWatch {
 public:
  enum class Verdict : std::uint8_t {
    goes_on,
    /// The lanes may be waiting for others, who should get a turn.
    should_rest,
    /// They go round in a circle until memory changes.
    stuck,
    endless,
  };

  explicit LoopWatch(const Kernel& kernel) : kernel_(kernel), states_(kernel.loops.size()) {}

  void enter(uint loop) {
    states_[loop].rounds = 0;
    states_[loop].lanes = 0;
  }

  /// Call when lanes start another round, with the version of memory.
  Verdict repeat(uint loop, Warp& warp, LaneMask lanes, std::uint64_t version) {
    constexpr std::uint64_t harmless_rounds = 64;
    return ++states_[loop].rounds < harmless_rounds && !kernel_.loops[loop].polls
               ? Verdict::goes_on
               : examine(loop, warp, lanes, version);
  }

  /// Of the loops around a block, the one that has gone round most often, or `none`.
  [[nodiscard]] uint busiest_around(uint block) const;

 private:
  struct State {
    std::uint64_t rounds = 0;
    /// An earlier round, taken at ever longer distances, so that a circle of any length shows.
    LaneMask lanes = 0;
    std::uint64_t version = 0;
    std::vector<std::byte> deciders;
    /// The last round that found memory changed, and its version.
    std::uint64_t changed_in = 0;
    std::uint64_t changed_to = 0;
  };

  Verdict examine(uint loop, Warp& warp, LaneMask lanes, std::uint64_t version);
  [[nodiscard]] std::size_t bytes_of(Register place) const {
    return warp_size * kernel_.slots[place / slot_bytes];
  }

  const Kernel& kernel_;
  std::vector<State> states_;
};

}  // namespace gpulab::simulator
