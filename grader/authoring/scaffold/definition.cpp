#include "exercise/exercise.hpp"

namespace gpulab::labs::new_exercise {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto values = trial.values<uint>(n);
  std::vector<uint> results(n);
  for (uint i = 0; i < n; ++i) {
    results[i] = 2 * values[i] + 1;
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(values), out, n});
  trial.expect(out, results);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Double each value and add one",
      .kernels = {"kernel void new_exercise("
                  "global const uint* in, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 10, .group = 4},
      .hints = {"Each work-item handles one index. Which?",
                "The launch is rounded up, so some work-items have nothing to do."},
  };
}

}  // namespace gpulab::labs::new_exercise
