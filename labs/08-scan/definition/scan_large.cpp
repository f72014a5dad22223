#include <numeric>

#include "exercise/exercise.hpp"

namespace gpulab::labs::scan_large {

// A case's parameter is the length of a run.
std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = linear_cases(random, {.per_item = 2});
  for (CaseGroup& group : groups) {
    for (Case& shape : group.cases) {
      shape.parameter = shape.n <= 8 ? 2 : random.between(3, shape.n <= 128 ? 7 : 64);
    }
  }
  // Whatever the seed, a small case has several groups and several levels.
  groups.at(1).cases.push_back({.n = 50, .group = 4, .data = Data::random, .parameter = 3});
  return groups;
}

/// Adds the launches that scan one level of the tree, with those for the levels above it.
BufferId scan_level(Trial& trial, BufferId in, const std::vector<uint>& values, bool is_result) {
  const auto n = static_cast<uint>(values.size());
  const uint run_length = trial.shape().parameter;
  std::vector<uint> run_sums(groups_for(n, run_length));
  for (uint i = 0; i < n; ++i) {
    run_sums[i / run_length] += values[i];
  }
  const Range range = cover(static_cast<uint>(run_sums.size()), trial.shape().group);
  const BufferId sums = trial.output<uint>(run_sums.size());
  trial.launch("sum_runs", range, {in, n, run_length, sums});
  trial.suggest(sums, run_sums);

  const BufferId starts = run_sums.size() > 1 ? scan_level(trial, sums, run_sums, false)
                                              : trial.input(std::vector<uint>{0});
  const BufferId out = trial.output<uint>(n);
  trial.launch("scan_runs", range, {in, n, run_length, starts, out});
  std::vector<uint> scanned(n);
  std::exclusive_scan(values.begin(), values.end(), scanned.begin(), 0U);
  if (is_result) {
    trial.expect(out, scanned);
  } else {
    trial.suggest(out, scanned);
  }
  return out;
}

void prepare(Trial& trial) {
  const auto values = trial.values<uint>(trial.shape().n);
  scan_level(trial, trial.input(values), values, true);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Scan an array of any length",
      .kernels = {"kernel void sum_runs(global const uint* in, uint n, uint run_length, global "
                  "uint* sums)",
                  "kernel void scan_runs(global const uint* in, uint n, uint run_length, global "
                  "const uint* starts, global uint* out)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 14, .group = 2, .parameter = 4},
      .hints = {"Both kernels loop over the same indices. For the work-item with the id r, compute "
                "the first index and the end once.",
                "The guard is not r < n. A work-item whose run would start at n or later has no "
                "cell in sums or in starts.",
                "In scan_runs, the running sum begins at starts[r]. The scan is exclusive: do you "
                "add in[i] before or after you store out[i]?"},
      .benchmark = Benchmark{.size = 1U << 22U,
                             .large_size = 1U << 24U,
                             .largest_size = 1U << 26U,
                             .shape =
                                 [](uint n) {
                                   return Case{
                                       .n = n, .group = 256, .data = Data::random, .parameter = 32};
                                 }},
  };
}

}  // namespace gpulab::labs::scan_large
