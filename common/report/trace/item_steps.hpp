#pragma once

#include <span>

#include "protocol/journal.hpp"

namespace gpulab {

/// What a work-item does on one line, in one go. It is never empty, and lies in the rounds of its
/// last moment.
using LineStep = std::span<const Moment>;

struct ItemSteps {
  /// Of its first moment.
  Doer who;
  std::vector<LineStep> steps{};

  [[nodiscard]] bool has_ended() const { return steps.back().back().kind == Moment::Kind::ends; }
  [[nodiscard]] bool is(const Followed& item) const {
    return who.step == item.step && who.group == item.group && who.item == item.item;
  }
};

/// They point into the journal.
std::vector<ItemSteps> steps_by_item(const Journal& journal);

}  // namespace gpulab
