#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// Runs one case of an answer on the simulator: first as a check does, and then with journals.
/// Throws `std::runtime_error` if it cannot be run. Its arguments must outlive it.
class Follower {
 public:
  Follower(const Kind& kind, const Source& source, const CheckSettings& settings, Trial trial);

  [[nodiscard]] const FollowedCase& run() const { return run_; }
  FollowedCase take() && { return std::move(run_); }

  /// Gives the run the links behind this cell.
  void follow_cell(FollowedCell cell);
  /// Gives the run the moments of these work-items.
  void follow_items(std::vector<Followed> items);

 private:
  Observation observe(Run run) const;
  [[nodiscard]] Journal journal_of(Following following) const;

  const Kind& kind_;
  const Source& source_;
  const CheckSettings& settings_;
  FollowedCase run_;
};

}  // namespace gpulab
