#include "workers/simulator/analysis/cost_model.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

std::uint64_t sum_of(const std::map<uint, std::uint64_t>& tally) {
  std::uint64_t sum = 0;
  for (const auto& [site, amount] : tally) {
    sum += amount;
  }
  return sum;
}

}  // namespace

CostModel::CostModel(const Kernel& kernel, uint group_items)
    : kernel_(kernel),
      by_site_(kernel.sites.size()),
      visits_by_block_(kernel.blocks.size()),
      work_by_block_(kernel.blocks.size()),
      visits_by_item_(group_items) {
  for (uint block = 0; block < kernel.blocks.size(); ++block) {
    for (auto [site, end] = sites_of(block); site < end; ++site) {
      work_by_block_[block] += kernel.sites[site].work;
    }
  }
}

std::pair<uint, uint> CostModel::sites_of(uint block) const {
  return {kernel_.blocks[block].first_site, block + 1 < kernel_.blocks.size()
                                                ? kernel_.blocks[block + 1].first_site
                                                : static_cast<uint>(kernel_.sites.size())};
}

std::uint64_t& CostModel::count(uint site, Metric metric) {
  return by_site_[site][static_cast<std::size_t>(metric)];
}

void CostModel::enter_block(uint block, uint first_item, LaneMask lanes) {
  visits_by_block_[block] += lane_count(lanes);
  for (const unsigned lane : Lanes{work_by_block_[block] > 0 ? lanes : 0}) {
    ++visits_by_item_[first_item + lane][block];
  }
}

void CostModel::access(const Request& request, const RequestPrice& price) {
  add_counts(by_site_[request.site], price.counts);
  for (const unsigned lane : Lanes{request.action == Action::atomic ? request.lanes : 0}) {
    if (++atomics_by_cell_[start_of(request.region->id) + request.offsets[lane]] > longest_queue_) {
      ++longest_queue_;
      longest_queue_site_ = request.site;
    }
  }
}

void CostModel::barrier(uint site) {
  ++count(site, Metric::barriers);
  end_interval();
}

void CostModel::end_group() {
  end_interval();
  if (sum_of(group_span_) > sum_of(longest_group_span_)) {
    longest_group_span_ = group_span_;
  }
  group_span_.clear();
}

void CostModel::end_interval() {
  Tally busiest;
  std::uint64_t most_work = 0;
  for (Tally& visits : visits_by_item_) {
    std::uint64_t work = 0;
    for (const auto& [block, times] : visits) {
      work += times * work_by_block_[block];
    }
    if (work > most_work) {
      most_work = work;
      busiest.swap(visits);
    }
    visits.clear();
  }
  if (longest_queue_ > most_work) {
    group_span_[longest_queue_site_] += longest_queue_;
    busiest.clear();
  }
  for (const auto& [block, times] : busiest) {
    for (auto [site, end] = sites_of(block); site < end; ++site) {
      group_span_[site] += times * kernel_.sites[site].work;
    }
  }
  atomics_by_cell_.clear();
  longest_queue_ = 0;
}

void CostModel::add_to(Costs& costs) const {
  const auto add = [&](uint site, Metric metric, std::uint64_t amount) {
    if (amount != 0) {
      costs[kernel_.sites[site].line][static_cast<std::size_t>(metric)] += amount;
    }
  };
  for (uint block = 0; block < kernel_.blocks.size(); ++block) {
    const std::uint64_t visits = visits_by_block_[block];
    for (auto [site, end] = sites_of(block); site < end; ++site) {
      add(site, Metric::work, visits * kernel_.sites[site].work);
      add(site, Metric::instructions, kernel_.sites[site].counts_as_instruction ? visits : 0);
      for (std::size_t metric = 0; metric < metric_count; ++metric) {
        add(site, static_cast<Metric>(metric), by_site_[site][metric]);
      }
    }
  }
  for (const auto& [site, length] : longest_group_span_) {
    add(site, Metric::span, length);
  }
}

}  // namespace gpulab::simulator
