#pragma once

#include <optional>
#include <vector>

#include "protocol/messages.hpp"
#include "simulator/analysis/cost_model.hpp"
#include "simulator/analysis/loop_position.hpp"
#include "simulator/analysis/race_detector.hpp"
#include "simulator/analysis/tracer.hpp"
#include "simulator/analysis/unset_tracker.hpp"

namespace gpulab::simulator {

/// Feeds the events of one launch to each analysis, and turns what they find into faults.
class LaunchAnalysis {
 public:
  LaunchAnalysis(const Code& code, const Run& run, std::size_t step, Outcome& outcome);

  void begin_group(const Triple& group_id);
  void access(const Access& access, bool changes_nothing);
  void stray_access(Fault::Kind kind, const Variable& variable, std::int64_t offset, Action action,
                    uint item, uint site);
  /// Call before an instruction's accesses, and `end_instruction` after them.
  void begin_instruction(uint item, uint site);
  /// False once the instruction budget is spent, when the launch must be stopped.
  [[nodiscard]] bool end_instruction(uint item, uint site, const OperandReader& operands);
  void barrier(bool covers_local, bool covers_global);
  void divergent_copy(uint site);
  void end_group();
  void finish();

 private:
  struct Item {
    LoopPosition loops;
    uint block = none;
    std::uint64_t instructions = 0;
    std::uint64_t global_accesses = 0;
    /// The barrier that it waits at, or `none` while it runs and once it has left.
    uint waiting_at = none;
    uint last_branch = none;
  };

  [[nodiscard]] Actor actor(Action action, uint group, uint item, uint site) const;
  void report(Fault fault);
  void report(const UnsetTracker::Misuse& misuse, uint item, uint site);
  void report(const RaceDetector::Conflict& conflict, const Access& access);
  void report_endless_loop(uint item, uint site);

  const Code& code_;
  const Range& range_;
  std::size_t step_;
  Outcome& outcome_;

  RaceDetector races_;
  UnsetTracker unset_;
  std::optional<CostModel> costs_;
  std::optional<Tracer> tracer_;

  uint group_ = 0;
  std::vector<Item> items_;
  std::vector<Access> pending_;
  std::uint64_t instructions_left_;
  std::uint64_t most_for_one_item_;
};

}  // namespace gpulab::simulator
