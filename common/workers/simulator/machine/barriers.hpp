#pragma once

#include "workers/simulator/analysis/fault_log.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// Who waits where in a group, and whether all have come to the same barrier in the same round.
class Barriers {
 public:
  Barriers(const Kernel& kernel, std::size_t warps) : kernel_(kernel), warps_(warps) {}

  /// For each block that `leads_to_barrier`.
  void enter_block(const Warp& warp);
  /// The warp's active lanes stop at the end of their block.
  void arrive(Warp& warp);

  /// The block of the lowest work-item that waits, or `none`.
  [[nodiscard]] uint first_block() const;
  /// The flags that every work-item has given.
  [[nodiscard]] uint flags() const { return flags_; }
  /// Call once nobody can run any more. Reports who is absent, and sends on those who wait.
  void release(std::vector<Warp>& warps, FaultLog& faults, const Region& null_memory);
  void forget();

 private:
  struct Waiting {
    std::vector<Path> arrivals;
    std::array<uint, warp_size> rounds{};
    /// The ways that the lanes have taken since the last barrier.
    std::vector<std::pair<uint, LaneMask>> entered;
  };

  [[nodiscard]] uint first_waiter() const;
  [[nodiscard]] uint block_of(uint item) const;
  [[nodiscard]] std::vector<uint> way_of(uint item) const;
  [[nodiscard]] uint parting_block(uint item, uint other) const;
  void report(uint waiter, uint absent, FaultLog& faults, const Region& null_memory) const;

  const Kernel& kernel_;
  std::vector<Waiting> warps_;
  uint flags_ = none;
};

}  // namespace gpulab::simulator
