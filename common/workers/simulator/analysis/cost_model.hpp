#pragma once

#include <map>

#include "workers/simulator/analysis/request_price.hpp"

namespace gpulab::simulator {

/// Counts what one launch would cost a GPU. docs/cost-model.md states the rules.
class CostModel {
 public:
  CostModel(const Kernel& kernel, uint group_items);

  void enter_block(uint block, uint first_item, LaneMask lanes);
  void access(const Request& request, const RequestPrice& price);
  void barrier(uint site);
  void end_group();
  void add_to(Costs& costs) const;

 private:
  /// A number for each of some blocks or sites.
  using Tally = std::map<uint, std::uint64_t>;

  void end_interval();
  [[nodiscard]] std::pair<uint, uint> sites_of(uint block) const;
  std::uint64_t& count(uint site, Metric metric);

  const Kernel& kernel_;
  std::vector<Counts> by_site_;
  std::vector<std::uint64_t> visits_by_block_;
  std::vector<uint> work_by_block_;

  // Since the last barrier.
  std::vector<Tally> visits_by_item_;
  std::map<Address, std::uint64_t> atomics_by_cell_;
  std::uint64_t longest_queue_ = 0;
  uint longest_queue_site_ = 0;

  Tally group_span_;
  Tally longest_group_span_;
};

}  // namespace gpulab::simulator
