#pragma once

#include <optional>
#include <span>
#include <vector>

#include "simulator/analysis/region.hpp"

namespace gpulab::simulator {

/// The operand values of the instruction that has just run.
class OperandReader {
 public:
  [[nodiscard]] virtual std::uint64_t value(uint operand, uint lane) const = 0;

 protected:
  ~OperandReader() = default;
};

/// Follows values that were never set, and objects only once one matters: when it reaches global
/// memory, picks an address, or decides a write. It replaces Oclgrind's checker, which reports
/// sound vector code and stops at several built-ins.
class UnsetTracker {
 public:
  struct Misuse {
    Origin origin;
    /// `write`, `index` or `branch`.
    Action use{};
  };

  UnsetTracker(const Code& code, uint group_items) : code_(code), items_(group_items) {}

  void begin_group();
  void enter_block(uint item, uint block, uint previous_block);
  /// Call after each instruction, with the accesses that it made.
  std::optional<Misuse> step(uint item, uint site, std::span<const Access> accesses,
                             const OperandReader& operands);
  /// One element of an async copy.
  static std::optional<Misuse> copy(const Access& source, const Access& destination);
  /// The unset value that this work-item has branched on, if any.
  [[nodiscard]] const std::optional<Origin>& steering(uint item) const {
    return items_[item].steering;
  }

 private:
  struct Taint {
    /// A bit for each lane that is unset.
    uint lanes = 0;
    Origin origin;
  };

  struct Item {
    /// By site. Empty until the item meets an unset value, which most never do.
    std::vector<Taint> values;
    std::optional<Origin> steering;
  };

  [[nodiscard]] Taint operand(uint item, uint site, std::size_t position) const;
  [[nodiscard]] Taint merged(uint item, uint site) const;
  [[nodiscard]] Taint computed(uint item, uint site, const OperandReader& operands) const;
  [[nodiscard]] Taint lane_by_lane(uint item, uint site, const OperandReader& operands) const;
  std::optional<Misuse> access_memory(uint item, uint site, std::span<const Access> accesses);
  void assign(uint item, uint site, const Taint& taint);
  static Taint read(const Access& access, uint lanes);
  static std::optional<Misuse> write(const Access& access, const Taint& taint, uint lanes);

  const Code& code_;
  std::vector<Item> items_;
};

}  // namespace gpulab::simulator
