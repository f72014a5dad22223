#pragma once

#include <functional>

#include "workers/simulator/machine/async_copies.hpp"
#include "workers/simulator/machine/barriers.hpp"
#include "workers/simulator/machine/inputs.hpp"
#include "workers/simulator/machine/loop_watch.hpp"
#include "workers/simulator/machine/witness.hpp"

namespace gpulab::simulator {

/// What is left to a run, which its launches use up.
struct Allowance {
  /// A step is about one op for one warp, or one access for one lane.
  std::int64_t steps = 0;
  /// The start of what it prints. The rest is dropped.
  std::string printed{};
  std::size_t most_printed = 0;
  /// If set, it hears how many groups of a launch are done.
  std::function<void(std::size_t)> after_group{};
};

/// What OpenCL leaves open, and a faulty kernel's outputs may depend on.
struct Manner {
  Order order = Order::in_step;
  /// The bits that a stray read gives.
  std::uint64_t stray_value = 0;
  Witness* witness = nullptr;

  [[nodiscard]] bool is_reversed() const {
    return order == Order::in_step_reversed || order == Order::one_by_one_reversed;
  }
};

/// Runs one launch: its groups in turn, and within a group the warps in lock step.
class Launch {
 public:
  Launch(const Kernel& kernel, const Run& run, std::size_t step, std::vector<Storage>& buffers,
         const Manner& manner, Allowance& allowance, Outcome& outcome);

  /// False if it had to be stopped, which is then the outcome's last fault.
  bool run();

 private:
  // scheduler.cpp: who runs next.
  void run_group(uint group);
  /// Whether it ran. It stops where it lets the others catch up, or when no lane can go on.
  bool take_turn(Warp& warp);
  /// The same for all the warps that are furthest behind, and for one stretch of a block.
  bool take_turn_together();
  bool choose_path(Warp& warp) const;
  bool choose_lane(Warp& warp) const;
  void enter_block(Warp& warp);
  void leave_block(Warp& warp);
  void branch_on_doubt(Warp& warp);
  /// `together` says that no lane takes another edge.
  void follow(Warp& warp, const Edge& edge, LaneMask lanes, bool together = false);
  bool pass_barrier();
  void stop(const Warp& warp, const Path& path, uint loop, Fault::Detail detail);
  LoopWatch& watch_of(const Warp& warp) { return watches_[warp.first_item / warp_size]; }

  // launch.cpp: what an op does.
  /// Whether it got to the end of the block.
  bool run_ops(Warp& warp) {
    return witness_ == nullptr ? run_ops<false>(warp) : run_ops<true>(warp);
  }
  template <bool Witnessed>
  bool run_ops(Warp& warp);
  void execute(Warp& warp, const Op& op);
  void print(Warp& warp, const Op& op);

  const Kernel& kernel_;
  const Range& range_;
  Allowance& allowance_;
  Outcome& outcome_;
  Regions regions_;
  FaultLog faults_;
  Analyses analyses_;
  Memory memory_;
  AsyncCopies copies_;
  Inputs inputs_;
  std::vector<Warp> warps_;
  std::vector<LoopWatch> watches_;
  Barriers barriers_;
  bool as_one_warp_;
  bool one_by_one_;
  bool stopped_ = false;
  Witness* witness_;
};

inline void move(Warp& warp, const Op& op, LaneMask lanes) {
  move_lanes(warp.file() + warp.result(op), warp.file() + warp.argument(op, 0), lanes, op.detail);
  if (warp.doubts.any()) {
    follow_doubts(warp, op, lanes);
  }
}

}  // namespace gpulab::simulator
