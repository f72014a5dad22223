#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "simulator/analysis/region.hpp"

namespace gpulab::simulator {

/// Finds accesses that nothing orders, whatever order they happened to run in.
/// Groups must run one after another. It replaces Oclgrind's detector, which misses races between
/// the groups of a 2-D launch and reports sound compare-and-swap loops.
class RaceDetector {
 public:
  struct Stamp {
    /// Counts the launch's accesses from 1.
    uint time = 0;
    uint group = 0;
    uint item = 0;
    uint site = 0;
    Action action{};
  };

  struct Conflict {
    Stamp earlier;
    uint offset = 0;
    /// Both only store the same value.
    bool harmless = false;
    /// A barrier between the two whose flags do not cover this memory.
    uint barrier_site = none;
  };

  struct Traits {
    /// A write of the value that the cell already has.
    bool changes_nothing = false;
    bool peeks = false;
    /// An atomic whose result the work-item looks at.
    bool acquires = false;
  };

  void begin_group(uint group);
  void barrier(uint site, bool covers_local, bool covers_global);
  /// Orders the copies before what follows. It is no barrier between work-items.
  void copies_done() { copied_until_ = clock_; }
  void global_fence() { fenced_until_ = clock_; }
  std::optional<Conflict> record(const Access& access, Traits traits);
  [[nodiscard]] uint now() const { return clock_; }

 private:
  /// Two stamps stand for all accesses of a kind: if any conflicts with a new one, one of these
  /// does.
  using Witnesses = std::array<Stamp, 2>;

  struct Cell {
    Witnesses reads;
    Witnesses peeks;
    Witnesses writes;
    Witnesses atomics;
  };

  struct History {
    /// Words, until an access to part of one needs bytes.
    uint cell_bytes = 4;
    bool local = false;
    std::vector<Cell> cells;
  };

  History& history_for(const Access& access);
  std::optional<Conflict> visit(Cell& cell, const Access& access, uint offset, Traits traits);
  [[nodiscard]] const Stamp* unordered(const Witnesses& witnesses, const Access& access) const;
  void remember(Witnesses& witnesses, const Access& access) const;
  void synchronise_through(const Access& atomic, bool acquires);
  [[nodiscard]] uint ordered_until(const Access& access) const;

  std::vector<History> histories_;
  uint clock_ = 0;
  uint group_ = 0;
  uint local_ordered_until_ = 0;
  uint global_ordered_until_ = 0;
  uint copied_until_ = 0;
  uint barrier_time_ = 0;
  uint barrier_site_ = none;
  /// Region, offset and item of each write that repeated another item's value since the last
  /// barrier.
  std::set<std::tuple<uint, uint, uint>> repeated_writes_;

  // A fence and then an atomic publish a group's writes to whoever reads that atomic later.
  uint fenced_until_ = 0;
  using TimeByGroup = std::map<uint, uint>;
  std::map<std::pair<uint, uint>, TimeByGroup> published_;
  TimeByGroup acquired_;
};

}  // namespace gpulab::simulator
