#pragma once

#include <string>

#include "report/trace/item_steps.hpp"

namespace gpulab {

/// A step, or in its place a sentence on what is left out.
struct FoldedStep {
  LineStep step{};
  std::string gap{};
};

/// Leaves out the middle rounds of long loops, if there is no room for all moments. The first
/// rounds with any trouble stay, and so does the round that has the moment of this time.
std::vector<FoldedStep> fold_loops(const ItemSteps& item, std::uint64_t kept_time,
                                   std::size_t room);

/// Keeps only the steps that lead up to the first race, stray access or write of a bad value. All
/// stay if there is none.
std::vector<FoldedStep> around_trouble(std::vector<FoldedStep> rows);

}  // namespace gpulab
