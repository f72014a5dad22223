#pragma once

#include <algorithm>
#include <vector>

#include "simulator/analysis/site.hpp"

namespace gpulab::simulator {

constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return (hash ^ (hash >> 29U)) + 1;
}

/// Which round of which loops a work-item is in.
class LoopPosition {
 public:
  void enter(uint block_index, const Block& block) {
    const bool next_round = block.heads_loop && loops_.size() >= block.loop_depth &&
                            loops_[block.loop_depth - 1].header == block_index;
    loops_.resize(block.loop_depth);
    if (next_round) {
      ++loops_.back().round;
    } else if (block.heads_loop) {
      loops_.back() = {block_index, 0};
    }
  }

  /// Equal for the work-items that a GPU would run through an instruction together.
  [[nodiscard]] std::uint64_t key() const {
    std::uint64_t hash = 0;
    for (const Loop& loop : loops_) {
      hash = hash_with(hash, loop.round);
    }
    return hash;
  }

  /// The header of the enclosing loop that has gone round most often, or `none`.
  [[nodiscard]] uint busiest_loop() const {
    const auto busiest = std::max_element(loops_.begin(), loops_.end(), [](Loop left, Loop right) {
      return left.round < right.round;
    });
    return busiest == loops_.end() ? none : busiest->header;
  }

 private:
  struct Loop {
    uint header = 0;
    uint round = 0;
  };

  std::vector<Loop> loops_;
};

}  // namespace gpulab::simulator
