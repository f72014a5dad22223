#pragma once

#include <map>

#include "workers/simulator/analysis/fault_log.hpp"
#include "workers/simulator/analysis/request_price.hpp"

namespace gpulab::simulator {

/// Tells the costs of one launch by access and by branch, and keeps one warp of each to show.
class WarpWatch {
 public:
  WarpWatch(const Kernel& kernel, const Range& range, const FaultLog& names, Outcome& outcome)
      : kernel_(kernel), range_(range), names_(names), outcome_(outcome) {}

  void access(const Request& request, const RequestPrice& price);
  /// `taken` are those of the `lanes` that follow the block's first edge.
  void branch(const Block& block, uint first_item, LaneMask lanes, LaneMask taken);
  void finish();

 private:
  AccessCost& entry_for(const Request& request);
  [[nodiscard]] std::vector<WarpLane> lanes_of(uint first_item, LaneMask active) const;

  struct Branch {
    BranchCost cost;
    /// The work-items that came to the parting that is kept.
    std::size_t shown_lanes = 0;
  };

  const Kernel& kernel_;
  const Range& range_;
  const FaultLog& names_;
  Outcome& outcome_;
  /// From a site and a region to an index into the outcome's accesses.
  std::map<std::pair<uint, uint>, std::size_t> entries_;
  std::map<uint, Branch> branches_;
};

}  // namespace gpulab::simulator
