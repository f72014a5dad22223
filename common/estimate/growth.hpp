#pragma once

#include <vector>

#include "protocol/activity.hpp"

namespace gpulab {

/// One activity for each kernel, in the order of their first launches.
std::vector<Activity> by_kernel(const std::vector<Activity>& launches);

/// What a kernel does at a large size, from what it does at two small ones.
struct Growth {
  /// The large size over the larger of the two. That one is twice the smaller.
  double factor = 1;
  /// For a kernel whose groups were planned for one compute unit: how many the GPU has.
  double units = 1;
  /// More units then come with more memory, over which their atomics spread.
  bool has_table_for_each_unit = false;

  [[nodiscard]] Activity apply(const Activity& smaller, const Activity& larger) const;
};

}  // namespace gpulab
