#include "ragged_runs.hpp"

namespace gpulab::labs::amplify {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto values = trial.values<uint>(n);
  RaggedRuns runs = ragged_runs(trial.random(), n, n / 2 + 3);
  runs.starts.pop_back();
  std::vector<uint> copies;
  for (uint i = 0; i < n; ++i) {
    copies.insert(copies.end(), runs.lengths[i], values[i]);
  }

  const BufferId out = trial.output<uint>(copies.size());
  trial.launch(cover(n, trial.shape().group),
               {trial.input(values), trial.input(runs.lengths), trial.input(runs.starts), out, n});
  trial.expect(out, copies);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Expand each value into a run of copies",
      .kernels = {"kernel void amplify(global const uint* values, global const uint* counts, "
                  "global const uint* offsets, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 200'000}); },
      .prepare = prepare,
      .sample = {.n = 7, .group = 8},
      .hints = {"Each work-item has a loop of counts[i] iterations. counts[i] is the length of its "
                "run, not the index where the run ends.",
                "If a count is 0, its offset belongs to the next run or lies just beyond the end "
                "of out. That work-item must write nothing."},
      .benchmark = Benchmark{.size = 1U << 21U, .large_size = 1U << 23U, .largest_size = 1U << 25U},
  };
}

}  // namespace gpulab::labs::amplify
