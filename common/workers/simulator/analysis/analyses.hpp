#pragma once

#include <optional>

#include "protocol/messages.hpp"
#include "workers/simulator/analysis/activity_watch.hpp"
#include "workers/simulator/analysis/cost_model.hpp"
#include "workers/simulator/analysis/fault_log.hpp"
#include "workers/simulator/analysis/race_detector.hpp"
#include "workers/simulator/analysis/sharing_watch.hpp"
#include "workers/simulator/analysis/tracer.hpp"
#include "workers/simulator/analysis/warp_watch.hpp"

namespace gpulab::simulator {

/// Passes the events of one launch on to each analysis. A new one listens here.
class Analyses {
 public:
  Analyses(const Kernel& kernel, const Run& run, std::size_t step, FaultLog& faults,
           Outcome& outcome);

  void begin_group(uint group);
  void enter_block(uint block, uint first_item, LaneMask lanes) {
    sharing_.enter_block(block, first_item, lanes);
    if (costs_) {
      costs_->enter_block(block, first_item, lanes);
    }
    if (activity_) {
      activity_->enter_block(block, first_item, lanes);
    }
  }
  void branch(const Block& block, uint first_item, LaneMask lanes, LaneMask taken) {
    if (warps_) {
      warps_->branch(block, first_item, lanes, taken);
    }
  }
  /// Any access but to private memory, once it is made.
  void access(const Request& request);
  /// Shows in the trace that a lane's access races with an earlier one.
  void mark_racy(const Request& request, unsigned lane, uint offset, RaceDetector::Stamp earlier);
  [[nodiscard]] RaceDetector::Stamp stamp_for_copy(uint site) const {
    return races_.stamp_for(site, none);
  }
  void fence() { races_.global_fence(); }
  void barrier(uint site, bool covers_local, bool covers_global);
  /// The group has waited for async copies, which is no barrier between its work-items.
  void wait(uint site);
  void end_group();
  void finish();

 private:
  void look_for_races(const Request& request);
  void note_global_store(const Request& request);

  const Kernel& kernel_;
  FaultLog& faults_;
  Outcome& outcome_;
  RaceDetector races_;
  SharingWatch sharing_;
  std::optional<CostModel> costs_;
  std::optional<WarpWatch> warps_;
  std::optional<ActivityWatch> activity_;
  std::optional<Tracer> tracer_;
};

}  // namespace gpulab::simulator
