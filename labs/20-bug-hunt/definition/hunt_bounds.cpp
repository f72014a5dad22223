#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_bounds {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto heights = trial.values<int>(n);
  std::vector<uint> peaks(n);
  for (uint i = 1; i + 1 < n; ++i) {
    peaks[i] = heights[i] > std::max(heights[i - 1], heights[i + 1]) ? 1 : 0;
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(heights), out, n});
  trial.expect(out, peaks);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Repair a search for peaks",
      .kernels = {"kernel void hunt_bounds(global const int* heights, global uint* is_peak, "
                  "uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 7, .group = 4},
      .hints = {"Take n = 3, and write down each index that work-item 0 uses. Do the same for "
                "work-item 2.",
                "The kernel does test for the two ends. Compare the line of that test with the "
                "lines of the reads: which comes first?",
                "A read that stands inside an if, or on the right of &&, happens only when the "
                "test is true. The two ends must still get their 0."},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_bounds
