#pragma once

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

Variable variable_of(const Region& region);

/// Puts what goes wrong in one launch into the student's names, once for each kind and variable.
class FaultLog {
 public:
  FaultLog(const Kernel& kernel, const Range& range, std::size_t step, std::vector<Fault>& faults);

  /// The group that runs, counted with dimension 0 fastest.
  uint group = 0;
  /// How often a fault was seen, known ones too. Each time costs the simulator.
  std::size_t sightings = 0;

  /// `item` is `none` for the group as a whole.
  [[nodiscard]] Actor actor(Action action, uint item, uint site) const {
    return actor(action, item, site, group);
  }
  [[nodiscard]] Actor actor(Action action, uint item, uint site, uint of_group) const;

  [[nodiscard]] bool has(Fault::Kind kind, const Region& region) const {
    return has_lane(kinds_by_object_[region.id], static_cast<unsigned>(kind));
  }
  /// The fault to fill in, or null if one like it is known. Null memory stands for no variable.
  Fault* add(Fault::Kind kind, const Region& region, std::int64_t offset, Action action, uint item,
             uint site);
  /// For an unset or undefined value that has an effect. `use` is `write`, `index` or `branch`.
  void add_misuse(const Region& source, Origin origin, Action use, uint item, uint site);
  /// The known fault of that kind on the region, if any.
  Fault* find(Fault::Kind kind, const Region& region);

 private:
  const Kernel& kernel_;
  const Range& range_;
  std::size_t step_;
  std::vector<Fault>& faults_;
  std::vector<std::uint32_t> kinds_by_object_;
};

/// An index into a box of this size, with dimension 0 fastest.
constexpr Triple unflatten(std::size_t index, const Triple& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

constexpr Triple group_counts(const Range& range) {
  return {range.global[0] / range.local[0], range.global[1] / range.local[1],
          range.global[2] / range.local[2]};
}

}  // namespace gpulab::simulator
