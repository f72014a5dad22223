#pragma once

#include "workers/simulator/machine/memory.hpp"
#include "workers/simulator/machine/witness.hpp"

namespace gpulab::simulator {

/// A group's async copies. Each is under way from its first call until the whole group waits for
/// it, and moves its data only then, so that a missing wait shows in the output too.
class AsyncCopies {
 public:
  AsyncCopies(Memory& memory, Regions& regions, Analyses& analyses, FaultLog& faults,
              uint group_items)
      : memory_(memory),
        regions_(regions),
        analyses_(analyses),
        faults_(faults),
        calls_by_item_(group_items) {}

  /// Returns the steps that it took.
  std::uint64_t start(Warp& warp, const Op& op);
  /// Some work-items have reached `wait_group_events`.
  void name_events(Warp& warp, const Op& op);
  /// All have.
  void complete_named();
  void end_group();

  Witness* witness = nullptr;

 private:
  /// Destination, source, length, stride and the event that was passed.
  using Arguments = std::array<std::uint64_t, 5>;

  struct Copy {
    uint site = 0;
    Arguments arguments{};
    std::uint64_t event = 0;
    Stretch source{};
    Stretch destination{};
    uint callers = 0;
    bool done = false;
  };

  void begin(Copy& copy, uint cell_bytes);
  Stretch stretch_of(const Copy& copy, Action action, uint cell_bytes);
  void announce(const Stretch& stretch, Action action, const Stretch& source);
  void complete(Copy& copy);
  void forget_copies();
  void report_unset_event(const Origin& origin, uint item, uint site);
  void report_divergence(uint site);

  Memory& memory_;
  Regions& regions_;
  Analyses& analyses_;
  FaultLog& faults_;
  /// The calls since the last moment when none was under way.
  std::vector<Copy> copies_;
  std::vector<uint> calls_by_item_;
  std::uint64_t last_event_ = 0;
  std::vector<std::uint64_t> named_;
  bool names_unset_event_ = false;
};

}  // namespace gpulab::simulator
