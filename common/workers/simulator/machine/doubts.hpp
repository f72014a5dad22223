#pragma once

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

struct Warp;

/// Which lanes of a warp's registers hold an unset or undefined value, and where each came from.
/// Such a value is only followed. It becomes a fault when it has an effect.
class Doubts {
 public:
  explicit Doubts(std::size_t slots) : masks_(slots) {}

  /// Most warps never meet such a value, and need none of what follows.
  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] LaneMask of(Register place) const { return masks_[place / slot_bytes]; }
  /// `site` becomes the reader of a variable that was only passed along so far.
  [[nodiscard]] Origin origin(Register place, unsigned lane, uint site) const;

  /// How many lanes were marked since the last call.
  std::size_t take_marks() { return std::exchange(marks_, 0); }

  void reset();
  void clear(Register place, LaneMask lanes = all_lanes) { masks_[place / slot_bytes] &= ~lanes; }
  void mark(Register place, unsigned lane, const Origin& origin);
  void pass(Register from, Register to, LaneMask lanes, uint site);

  /// Lanes that have branched on such a value. Until their ways join, all they assign is doubtful.
  [[nodiscard]] LaneMask steered() const { return steered_; }
  /// Those, and the lanes where it has decided on a store to a private array. A store that was left
  /// out shows nowhere, so all that these store from then on is doubtful.
  [[nodiscard]] LaneMask unreliable() const { return steered_ | lingering_; }
  [[nodiscard]] const Origin& steering(unsigned lane) const { return steering_[lane]; }
  void steer(unsigned lane, const Origin& origin, uint join, bool lingers);
  void enter_block(uint block, LaneMask lanes);

 private:
  bool any_ = false;
  std::size_t marks_ = 0;
  std::vector<LaneMask> masks_;
  SparseArray<std::array<Origin, warp_size>> origins_;
  LaneMask steered_ = 0;
  LaneMask lingering_ = 0;
  std::array<Origin, warp_size> steering_{};
  std::array<uint, warp_size> joins_{};
};

/// Gives the results of an op the doubts of its arguments, as far as those can show in them.
void follow_doubts(Warp& warp, const Op& op, LaneMask lanes);

/// Marks the results of an op that OpenCL leaves undefined in these lanes.
void mark_undefined(Warp& warp, const Op& op, LaneMask lanes, Fault::Detail detail);

}  // namespace gpulab::simulator
