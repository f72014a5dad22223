#pragma once

#include "exercise/exercise.hpp"

// What host_pipeline and host_split share.

namespace gpulab::labs {

/// A call with the values, the case's parameter and room for what `scramble` makes of them.
inline void prepare_scrambling(Trial& trial) {
  const auto in = trial.values<uint>(trial.shape().n);
  std::vector<uint> results = in;
  for (uint& value : results) {
    value = 5 * value + 3;
  }
  const BufferId input = trial.input(in);
  const BufferId out = trial.output<uint>(in.size());
  trial.call({input, trial.shape().parameter, out});
  trial.expect(out, results);
}

inline Case scrambling(uint n, uint parameter) {
  return {.n = n, .data = n < 20 ? Data::small : Data::random, .parameter = parameter};
}

}  // namespace gpulab::labs
