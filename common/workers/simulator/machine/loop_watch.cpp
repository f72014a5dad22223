#include "workers/simulator/machine/loop_watch.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::simulator {

LoopWatch::Verdict LoopWatch::examine(uint loop, Warp& warp, LaneMask lanes,
                                      std::uint64_t version) {
  constexpr std::uint64_t idle_polls = 3;
  constexpr std::uint64_t longest_turn = 1U << 14U;
  const Loop& described = kernel_.loops[loop];
  State& state = states_[loop];

  // Across a barrier the others run too, and may be counting up to a change.
  const bool same_world =
      !described.reads_memory || (version == state.version && !described.has_barrier);
  const std::byte* kept = state.deciders.data();
  if (lanes == state.lanes && same_world &&
      std::ranges::all_of(described.deciders, [&](Register place) {
        const std::size_t bytes = bytes_of(place);
        return std::memcmp(std::exchange(kept, kept + bytes), warp.file() + place, bytes) == 0;
      })) {
    return described.reads_memory ? Verdict::stuck : Verdict::endless;
  }
  if (std::has_single_bit(state.rounds)) {
    state.lanes = lanes;
    state.version = version;
    state.deciders.clear();
    for (const Register place : described.deciders) {
      state.deciders.insert(state.deciders.end(), warp.file() + place,
                            warp.file() + place + bytes_of(place));
    }
  }

  if (std::exchange(state.changed_to, version) != version || state.rounds == 1) {
    state.changed_in = state.rounds;
  }
  const bool polls_in_vain = described.polls && state.rounds - state.changed_in >= idle_polls;
  return polls_in_vain || state.rounds % longest_turn == 0 ? Verdict::should_rest
                                                           : Verdict::goes_on;
}

uint LoopWatch::busiest_around(uint block) const {
  uint busiest = kernel_.blocks[block].loop;
  for (uint loop = busiest; loop != none; loop = kernel_.loops[loop].parent) {
    busiest = states_[loop].rounds >= states_[busiest].rounds ? loop : busiest;
  }
  return busiest;
}

}  // namespace gpulab::simulator
