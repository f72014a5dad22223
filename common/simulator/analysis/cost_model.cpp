#include "simulator/analysis/cost_model.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "simulator/analysis/loop_position.hpp"

namespace gpulab::simulator {
namespace {

constexpr uint warp_size = 32;
constexpr uint sector_bytes = 32;
constexpr uint bank_count = 32;
constexpr uint word_bytes = 4;

template <class T>
std::uint64_t sum(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
}

Metric metric_for(const Access& access) {
  const Space space = access.region->variable->space;
  if (access.action == Action::atomic) {
    return space == Space::local ? Metric::local_atomics : Metric::global_atomics;
  }
  if (space == Space::global) {
    return access.action == Action::read ? Metric::global_reads : Metric::global_writes;
  }
  return space == Space::local ? Metric::local_accesses : Metric::constant_reads;
}

}  // namespace

CostModel::CostModel(const Code& code, uint group_items)
    : code_(code),
      by_site_(code.sites.size()),
      work_by_item_(group_items),
      group_span_(code.sites.size()),
      longest_group_span_(code.sites.size()) {}

std::uint64_t& CostModel::count(uint site, Metric metric) {
  return by_site_[site][static_cast<std::size_t>(metric)];
}

void CostModel::instruction(uint item, uint site) {
  const Site& instruction = code_.sites[site];
  count(site, Metric::instructions) += instruction.counts_as_instruction ? 1 : 0;
  if (instruction.work > 0) {
    count(site, Metric::work) += instruction.work;
    work_by_item_[item].resize(code_.sites.size());
    work_by_item_[item][site] += instruction.work;
  }
}

void CostModel::access(const Access& access, std::uint64_t position) {
  count(access.site, metric_for(access)) += groups_for(access.size, word_bytes);
  // An async copy hands its elements, a read and a write each, to the work-items in turn.
  const uint lane = access.item != none ? access.item : copied_elements_++ / 2;
  std::uint64_t request = hash_with(position, lane / warp_size);
  request = hash_with(hash_with(request, access.site), static_cast<uint>(metric_for(access)));
  lanes_.push_back({request, access});
}

void CostModel::barrier(uint site) {
  ++count(site, Metric::barriers);
  end_interval();
}

void CostModel::end_group() {
  end_interval();
  if (sum(group_span_) > sum(longest_group_span_)) {
    longest_group_span_ = group_span_;
  }
  std::fill(group_span_.begin(), group_span_.end(), 0);
}

void CostModel::end_interval() {
  charge_span();
  std::sort(lanes_.begin(), lanes_.end(),
            [](const Lane& left, const Lane& right) { return left.request < right.request; });
  for (auto first = lanes_.begin(); first != lanes_.end();) {
    const auto last = std::find_if(
        first, lanes_.end(), [&](const Lane& lane) { return lane.request != first->request; });
    charge_request({&*first, static_cast<std::size_t>(last - first)});
    first = last;
  }
  lanes_.clear();
  copied_elements_ = 0;
}

void CostModel::charge_request(std::span<const Lane> lanes) {
  const Access& first = lanes.front().access;
  const Space space = first.region->variable->space;
  const bool atomic = first.action == Action::atomic;
  if (space == Space::constant || (space == Space::global && atomic)) {
    return;
  }

  const uint unit_bytes = space == Space::local ? word_bytes : sector_bytes;
  std::vector<std::pair<uint, uint>> units;
  for (const auto& [request, access] : lanes) {
    const uint last = (access.offset + access.size - 1) / unit_bytes;
    for (uint unit = access.offset / unit_bytes; unit <= last; ++unit) {
      units.emplace_back(access.region->id, unit);
    }
  }
  // Plain accesses to one word are served at once; atomics take turns.
  if (!atomic) {
    std::sort(units.begin(), units.end());
    units.erase(std::unique(units.begin(), units.end()), units.end());
  }

  if (space == Space::global) {
    count(first.site, Metric::sectors) += units.size();
    return;
  }
  std::array<uint, bank_count> words_by_bank{};
  for (const auto& [region, word] : units) {
    ++words_by_bank[word % bank_count];
  }
  count(first.site, Metric::bank_passes) +=
      *std::max_element(words_by_bank.begin(), words_by_bank.end());
}

void CostModel::charge_span() {
  std::vector<uint> longest;
  std::uint64_t longest_length = 0;
  for (std::vector<uint>& work : work_by_item_) {
    if (const std::uint64_t length = sum(work); length > longest_length) {
      longest = work;
      longest_length = length;
    }
    work.clear();
  }

  std::map<std::pair<uint, uint>, uint> atomics_by_cell;
  for (const auto& [request, access] : lanes_) {
    if (access.action == Action::atomic &&
        ++atomics_by_cell[{access.region->id, access.offset}] > longest_length) {
      longest.assign(code_.sites.size(), 0);
      longest[access.site] = static_cast<uint>(++longest_length);
    }
  }

  for (std::size_t site = 0; site < longest.size(); ++site) {
    group_span_[site] += longest[site];
  }
}

void CostModel::add_to(Costs& costs) const {
  for (std::size_t site = 0; site < by_site_.size(); ++site) {
    Counts counts = by_site_[site];
    counts[static_cast<std::size_t>(Metric::span)] = longest_group_span_[site];
    for (std::size_t metric = 0; metric < metric_count; ++metric) {
      if (counts[metric] != 0) {
        costs[code_.sites[site].line][metric] += counts[metric];
      }
    }
  }
}

}  // namespace gpulab::simulator
