#include "workers/simulator/analysis/warp_watch.hpp"

#include <algorithm>
#include <tuple>

namespace gpulab::simulator {

/// A helper that is inlined twice, or a kernel that is launched twice, still has one entry.
AccessCost& WarpWatch::entry_for(const Request& request) {
  std::vector<AccessCost>& accesses = outcome_.accesses;
  const auto [entry, is_new] = entries_.try_emplace({request.site, request.region->id});
  if (is_new) {
    const Site& site = kernel_.sites[request.site];
    const AccessCost fresh{site.line, site.column, request.action, variable_of(*request.region),
                           request.first_item == none};
    const auto place = [](const AccessCost& access) {
      return std::tie(access.line, access.column, access.action, access.variable.name);
    };
    entry->second = static_cast<std::size_t>(std::ranges::find(accesses, place(fresh), place) -
                                             accesses.begin());
    if (entry->second == accesses.size()) {
      accesses.push_back(fresh);
    }
  }
  return accesses[entry->second];
}

std::vector<WarpLane> WarpWatch::lanes_of(uint first_item, LaneMask active) const {
  std::vector<WarpLane> lanes(std::min<std::size_t>(warp_size, volume(range_.local) - first_item));
  for (uint lane = 0; lane < lanes.size(); ++lane) {
    lanes[lane] = {names_.actor(Action::read, first_item + lane, 0).global_id,
                   has_lane(active, lane)};
  }
  return lanes;
}

void WarpWatch::access(const Request& request, const RequestPrice& price) {
  AccessCost& entry = entry_for(request);
  ++entry.requests;
  add_counts(entry.counts, price.counts);
  entry.wasted += price.taken - price.needed;
  const auto rank = [](const auto& one) { return std::pair(one.taken - one.needed, one.needed); };
  if (!entry.is_async_copy && rank(price) > rank(entry.sample)) {
    entry.sample = {lanes_of(request.first_item, request.lanes), range_.dimensions, request.bytes,
                    price.taken, price.needed};
    for (const unsigned lane : Lanes{request.lanes}) {
      entry.sample.lanes[lane].offset = request.offsets[lane];
    }
  }
}

void WarpWatch::branch(const Block& block, uint first_item, LaneMask lanes, LaneMask taken) {
  auto& [cost, shown_lanes] = branches_[block.last.site];
  ++cost.visits;
  if (taken == 0 || taken == lanes) {
    return;
  }
  ++cost.partings;
  if (lane_count(lanes) > shown_lanes) {
    shown_lanes = lane_count(lanes);
    cost.ways.clear();
    for (std::size_t edge = 0; edge < 2; ++edge) {
      if (block.edges[edge].target != block.join) {
        cost.ways.push_back(lanes_of(first_item, edge == 0 ? taken : lanes & ~taken));
      }
    }
  }
}

/// A condition with `&&` or `||` has several branches. The one that parts most stands for the line.
void WarpWatch::finish() {
  std::map<int, BranchCost> by_line;
  for (auto& [site, branch] : branches_) {
    const int line = kernel_.sites[site].line;
    if (line != 0 && !kernel_.sites[site].free && !branch.cost.ways.empty() &&
        branch.cost.partings > by_line[line].partings) {
      by_line[line] = {line, branch.cost.visits, branch.cost.partings, range_.dimensions,
                       std::move(branch.cost.ways)};
    }
  }
  for (auto& [line, cost] : by_line) {
    const auto known = std::ranges::find(outcome_.branches, line, &BranchCost::line);
    if (known == outcome_.branches.end()) {
      outcome_.branches.push_back(std::move(cost));
    } else {
      known->visits += cost.visits;
      known->partings += cost.partings;
    }
  }
}

}  // namespace gpulab::simulator
