#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

/// One result for each `group` values, combined from left to right.
template <class T, class Combine>
std::vector<T> reduce_by_group(const std::vector<T>& values, uint group, Combine combine) {
  std::vector<T> results;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % group == 0) {
      results.push_back(values[i]);
    } else {
      results.back() = combine(results.back(), values[i]);
    }
  }
  return results;
}

/// Launches a kernel (in, n, partial, scratch) on the values, and again on its partial results
/// until one is left. Only that one is marked, so a group may share out the values in its own way.
template <class T, class Combine>
void reduce_until_one_is_left(Trial& trial, std::vector<T> values, Combine combine) {
  const uint group = trial.shape().group;
  BufferId in = trial.input(values);
  do {
    const auto n = static_cast<uint>(values.size());
    values = reduce_by_group(values, group, combine);
    const BufferId partial = trial.output<T>(values.size());
    trial.launch(cover(n, group), {in, n, partial, local_array<T>(group)});
    trial.suggest(partial, values);
    in = partial;
  } while (values.size() > 1);
  trial.expect(in, values);
}

}  // namespace gpulab::labs
