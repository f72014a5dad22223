#include "exercise/exercise.hpp"

namespace gpulab::labs::permute {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto values = trial.values<uint>(n);
  const auto targets = trial.random().permutation(n);
  std::vector<uint> moved(n);
  for (uint i = 0; i < n; ++i) {
    moved[targets[i]] = values[i];
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(values), trial.input(targets), out, n});
  trial.expect(out, moved);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Send each value to its new place",
      .kernels = {"kernel void permute(global const uint* in, global const uint* targets, global "
                  "uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 500'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 4},
      .hints = {"targets says where a value goes, not where it comes from. Work the handout's "
                "example both ways and compare.",
                "In a scatter the work-item's own number picks the cell to read, and the data pick "
                "the cell to write. No two targets are equal, so no writes collide."},
  };
}

}  // namespace gpulab::labs::permute
