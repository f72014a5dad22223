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
      .hints = {"targets[i] says where a value goes, not where it comes from. If your result for "
                "the example is C A D B, you wrote the gather.",
                "The id of the work-item chooses the cell to read, and targets chooses the cell to "
                "write. Reading targets[i] needs the guard too."},
      .benchmark = Benchmark{.size = 1U << 22U, .large_size = 1U << 24U, .largest_size = 1U << 26U},
  };
}

}  // namespace gpulab::labs::permute
