#pragma once

#include "exercise/exercise.hpp"

namespace gpulab::labs {

/// Launches a kernel (in, n, partial, scratch) on the values, and again on its partial results
/// until one is left. Only that one is marked, so a group may share out the values in its own way.
template <class T, class Combine>
void reduce_until_one_is_left(Trial& trial, std::vector<T> values, Combine combine) {
  const uint group = trial.shape().group;
  BufferId in = trial.input(values);
  do {
    const auto n = static_cast<uint>(values.size());
    std::vector<T> partial_values(groups_for(n, group));
    for (uint i = 0; i < n; ++i) {
      T& result = partial_values[i / group];
      result = i % group == 0 ? values[i] : combine(result, values[i]);
    }
    const BufferId partial = trial.output<T>(partial_values.size());
    trial.launch(cover(n, group), {in, n, partial, local_array<T>(group)});
    trial.suggest(partial, partial_values);
    in = partial;
    values = std::move(partial_values);
  } while (values.size() > 1);
  trial.expect(in, values);
}

}  // namespace gpulab::labs
