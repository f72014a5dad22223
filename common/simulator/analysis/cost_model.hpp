#pragma once

#include <span>
#include <vector>

#include "simulator/analysis/region.hpp"

namespace gpulab::simulator {

/// Counts what one launch would cost a GPU. docs/cost-model.md states the rules.
class CostModel {
 public:
  CostModel(const Code& code, uint group_items);

  void instruction(uint item, uint site);
  /// `position` is equal for accesses in the same round of the same loops.
  void access(const Access& access, std::uint64_t position);
  void barrier(uint site);
  void end_group();
  void add_to(Costs& costs) const;

 private:
  struct Lane {
    /// Equal for the accesses that one warp makes together.
    std::uint64_t request;
    Access access;
  };

  void end_interval();
  void charge_request(std::span<const Lane> lanes);
  void charge_span();
  std::uint64_t& count(uint site, Metric metric);

  const Code& code_;
  std::vector<Counts> by_site_;
  std::vector<Lane> lanes_;
  uint copied_elements_ = 0;
  /// The work of this barrier interval, by item and then by site.
  std::vector<std::vector<uint>> work_by_item_;
  std::vector<std::uint64_t> group_span_;
  std::vector<std::uint64_t> longest_group_span_;
};

}  // namespace gpulab::simulator
