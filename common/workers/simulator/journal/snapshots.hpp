#pragma once

#include "workers/simulator/journal/value_flow.hpp"

namespace gpulab::simulator {

/// Notes at each barrier of a followed group what its writes have left in shared memory.
class Snapshots {
 public:
  void begin_group(bool is_followed);
  /// For a write to shared memory that is no stray one.
  void wrote(const Access& access);
  /// `at` has no changes yet.
  void take(Snapshot at, const Kernel& kernel, const Step& launch, ValueFlow& flow);
  void move_to(Journal& journal, const ValueFlow& flow) &&;

 private:
  std::size_t array_for(const Region& region, std::size_t step, const Step& launch);

  struct Written {
    const Region* region = nullptr;
    std::uint64_t time = 0;
  };

  bool active_ = false;
  std::size_t room_in_group_ = 0;
  /// By object and cell.
  std::map<std::pair<uint, std::size_t>, Written> written_;
  /// By step and object.
  std::map<std::pair<std::size_t, uint>, std::size_t> array_numbers_;
  std::vector<SharedArray> arrays_;
  std::vector<Snapshot> snapshots_;
  /// For each change of all snapshots, the write that its cell held then.
  std::vector<EventId> writes_;
};

}  // namespace gpulab::simulator
