#pragma once

#include <unordered_map>
#include <unordered_set>

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// Finds accesses that nothing orders, whatever order they happened to run in. Two lanes of a warp
/// race as any two work-items do. Groups must run one after another.
class RaceDetector {
 public:
  /// An access: its epoch, its site, its work-item, and a spare bit. An epoch ends with each group,
  /// barrier and fence.
  using Stamp = std::uint64_t;

  struct Conflict {
    unsigned lane = 0;
    uint offset = 0;
    /// Both only store the same value.
    bool harmless = false;
    /// The earlier access.
    Stamp stamp = 0;
    uint group = 0;
    uint item = 0;
    uint site = 0;
    /// A barrier between the two whose flags do not cover this memory.
    uint barrier_site = none;
  };

  explicit RaceDetector(const Kernel& kernel);

  void begin_group();
  void barrier(uint site, bool covers_local, bool covers_global);
  void global_fence();
  /// The conflicts stay valid until the next call.
  const std::vector<Conflict>& record(const Request& request);
  [[nodiscard]] Stamp stamp_for(uint site, uint item) const;

 private:
  /// Two stamps stand for all accesses of a kind to a cell: if any conflicts with a new one, one of
  /// these does. The first's spare bit says that there is a second.
  struct Witnesses {
    SparseArray<Stamp> first;
    SparseArray<Stamp> second;
  };

  enum Kind : std::uint8_t { reads, peeks, writes, atomics };

  struct History {
    /// The logarithm of a cell's size, which shrinks to fit the smallest access.
    unsigned shift = 6;
    std::array<Witnesses, 4> kinds;
  };

  class Visit;

  History& history_for(const Request& request);
  void add_conflict(Stamp earlier, unsigned lane, uint offset, bool harmless);
  [[nodiscard]] uint group_of(Stamp stamp) const;
  [[nodiscard]] bool was_published(Stamp stamp) const;
  void synchronise_through(const Request& atomic);
  Stamp next_epoch();

  const Kernel& kernel_;
  std::vector<History> histories_;
  std::vector<Conflict> conflicts_;

  // Each of these is the lowest stamp of an epoch.
  Stamp now_ = 0;
  std::vector<Stamp> group_starts_;
  Stamp local_ordered_until_ = 0;
  Stamp global_ordered_until_ = 0;
  Stamp last_barrier_ = 0;
  uint barrier_site_ = none;
  /// By a hash of cell and work-item: when it last repeated another's write.
  SparseArray<Stamp> repeated_writes_;

  // A fence and then an atomic publish a group's accesses to whoever reads that atomic later.
  bool has_plain_accesses_ = false;
  Stamp fenced_until_ = 0;
  std::unordered_map<Address, std::vector<Stamp>> published_;
  std::unordered_set<const std::vector<Stamp>*> acquired_;
};

}  // namespace gpulab::simulator
