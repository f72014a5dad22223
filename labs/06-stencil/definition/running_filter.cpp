#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs::running_filter {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto before = trial.values<float>(n);
  std::vector<Estimate> after;
  for (uint i = 0; i < n; ++i) {
    const uint first = i - i % group;
    const uint last = std::min(first + group, n) - 1;
    FloatSum sum;
    sum.add(0.25 * before[i == first ? i : i - 1]);
    sum.add(0.5 * before[i]);
    sum.add(0.25 * before[i == last ? i : i + 1]);
    // Room for a division, and for adding differences to the centre.
    after.push_back(sum.estimate(9));
  }

  const BufferId samples = trial.updated(before);
  trial.launch(cover(n, group), {samples, n});
  trial.expect(samples, after);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Smooth signals in place",
      .kernels = {"kernel void running_filter(global float* samples, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 300'000}); },
      .prepare = prepare,
      .sample = {.n = 14, .group = 8},
      .hints = {"Your neighbour needs the old value of the very cell that you are about to "
                "overwrite. Who gets there first?",
                "Split the kernel in two: everyone reads, then everyone writes. What keeps the "
                "halves apart, and for which kind of memory?",
                "Work-items beyond n must reach the barrier too, so guard the reads and the write "
                "separately. The last signal ends at n - 1, not at its group's end."},
  };
}

}  // namespace gpulab::labs::running_filter
