#pragma once

#include "protocol/sharing.hpp"
#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// Counts how the work of one launch is shared out among its work-items.
class SharingWatch {
 public:
  SharingWatch(const Kernel& kernel, uint group_items);

  void enter_block(uint block, uint first_item, LaneMask lanes) {
    ++visits_[block];
    charge(warps_[first_item / warp_size], lanes, prices_[block]);
  }
  void access(const Request& request);
  void barrier();
  void end_group();
  [[nodiscard]] Sharing finish();

 private:
  using Price = std::array<uint, 3>;
  /// For each measure. Most charges go to all lanes, and those are kept apart.
  struct Account {
    Price of_all{};
    bool is_uneven = false;
    std::array<std::array<uint, warp_size>, 3> of_lane{};
    /// What had been charged as work at the last barrier.
    uint earlier_work_of_all = 0;
    std::array<uint, warp_size> earlier_work{};
  };

  static void charge(Account& account, LaneMask lanes, const Price& price) {
    if (lanes != all_lanes) {
      return charge_some(account, lanes, price);
    }
    for (std::size_t measure = 0; measure < price.size(); ++measure) {
      account.of_all[measure] += price[measure];
    }
  }
  static void charge_some(Account& account, LaneMask lanes, const Price& price);

  const Kernel& kernel_;
  uint group_items_;
  /// By block.
  std::vector<Price> prices_;
  std::vector<std::uint64_t> visits_;
  std::vector<Account> warps_;
  Sharing sharing_;
};

}  // namespace gpulab::simulator
