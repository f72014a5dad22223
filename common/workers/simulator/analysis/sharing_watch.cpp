#include "workers/simulator/analysis/sharing_watch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gpulab::simulator {

SharingWatch::SharingWatch(const Kernel& kernel, uint group_items)
    : kernel_(kernel),
      group_items_(group_items),
      prices_(kernel.blocks.size()),
      visits_(kernel.blocks.size()),
      warps_(groups_for(group_items, warp_size)) {
  for (std::size_t site = 0, block = 0; site < kernel.sites.size() && !prices_.empty(); ++site) {
    while (block + 1 < kernel.blocks.size() && kernel.blocks[block + 1].first_site <= site) {
      ++block;
    }
    prices_[block][Sharing::work] += kernel.sites[site].work;
    prices_[block][Sharing::instructions] += kernel.sites[site].counts_as_instruction ? 1U : 0U;
  }
}

void SharingWatch::charge_some(Account& account, LaneMask lanes, const Price& price) {
  account.is_uneven = true;
  for (std::size_t measure = 0; measure < price.size(); ++measure) {
    std::array<uint, warp_size>& counts = account.of_lane[measure];
    if (const uint amount = price[measure]; lanes == 1) {
      counts[0] += amount;
    } else if (amount != 0) {
      for (unsigned lane = 0; lane < warp_size; ++lane) {
        counts[lane] += (lanes & lane_bits[lane]) != 0 ? amount : 0;
      }
    }
  }
}

void SharingWatch::access(const Request& request) {
  if (request.first_item == none || request.lanes == 0) {
    return;
  }
  const auto first = static_cast<unsigned>(std::countr_zero(request.lanes));
  const auto last = warp_size - 1 - static_cast<unsigned>(std::countl_zero(request.lanes));
  const bool atomic = request.action == Action::atomic;
  const bool alike = !atomic && first != last && request.offsets[first] == request.offsets[last];
  const std::uint64_t count = request.lanes == all_lanes ? warp_size : lane_count(request.lanes);
  const bool global = request.region->space == Space::global;
  sharing_.accesses += count;
  sharing_.alike_accesses += alike ? count : 0;
  sharing_.own_results +=
      atomic || (global && request.action == Action::write && !alike) ? count : 0;
  sharing_.shared_atomics += atomic && first != last ? count : 0;
  if (global) {
    const std::uint64_t reads = request.action == Action::read ? count : 0;
    sharing_.reads += reads;
    sharing_.lone_reads += first == last ? reads : 0;
    charge(warps_[request.first_item / warp_size], request.lanes, {0, 1, 0});
  }
}

void SharingWatch::barrier() {
  uint longest = 0;
  for (Account& account : warps_) {
    uint most = 0;
    for (unsigned lane = 0; account.is_uneven && lane < warp_size; ++lane) {
      const uint work = account.of_lane[Sharing::work][lane];
      most = std::max(most, work - std::exchange(account.earlier_work[lane], work));
    }
    const uint common = account.of_all[Sharing::work];
    longest = std::max(longest, most + common - std::exchange(account.earlier_work_of_all, common));
  }
  sharing_.longest_chain += longest;
}

void SharingWatch::end_group() {
  barrier();
  Sharing::Efforts busiest{};
  for (const Account& account : warps_) {
    for (std::size_t measure = 0; measure < busiest.size(); ++measure) {
      std::uint64_t sum = 0;
      uint most = 0;
      for (unsigned lane = 0; account.is_uneven && lane < warp_size; ++lane) {
        sum += account.of_lane[measure][lane];
        most = std::max(most, account.of_lane[measure][lane]);
      }
      sharing_.total[measure] += sum + std::uint64_t{warp_size} * account.of_all[measure];
      busiest[measure] = std::max<std::uint64_t>(busiest[measure], account.of_all[measure] + most);
    }
  }
  for (Account& account : warps_) {
    const uint enough = static_cast<uint>(busiest[Sharing::instructions] / 2);
    const uint common = account.of_all[Sharing::instructions];
    sharing_.busy_items += static_cast<std::uint64_t>(std::ranges::count_if(
        account.of_lane[Sharing::instructions], [&](uint own) { return common + own > enough; }));
    account = {};
  }
  for (std::size_t measure = 0; measure < busiest.size(); ++measure) {
    sharing_.by_busiest[measure] += busiest[measure];
    sharing_.by_busiest_of_launch[measure] =
        std::max(sharing_.by_busiest_of_launch[measure], busiest[measure]);
  }
  sharing_.items += group_items_;
  sharing_.pairs += std::uint64_t{group_items_} * std::max(group_items_, warp_size);
}

Sharing SharingWatch::finish() {
  if (group_items_ < warp_size) {
    sharing_.by_busiest = sharing_.by_busiest_of_launch;
    sharing_.longest_chain = sharing_.by_busiest[Sharing::work];
  }
  std::uint64_t most = 0;
  for (std::size_t block = 0; block < visits_.size(); ++block) {
    if (kernel_.blocks[block].loop != none && visits_[block] > most) {
      most = visits_[block];
      for (uint loop = kernel_.blocks[block].loop; loop != none;
           loop = kernel_.loops[loop].parent) {
        sharing_.line = kernel_.loops[loop].line;
      }
    }
  }
  return sharing_;
}

}  // namespace gpulab::simulator
