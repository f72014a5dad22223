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
      .hints = {"Split the kernel into two halves. In the first half each work-item computes its "
                "result in a private variable. In the second half it stores the result.",
                "A sample has no right neighbour in two cases: it is the last of its group, or it "
                "is at n - 1.",
                "The guard comes twice, so that the barrier is outside it. Fill in the gaps:\n"
                "  float result = 0.0f;\n"
                "  if (i < n) { result = ___; }\n"
                "  barrier(___);\n"
                "  if (i < n) { ___ }"},
      .benchmark = Benchmark{.size = 1U << 22U, .large_size = 1U << 24U, .largest_size = 1U << 26U},
  };
}

}  // namespace gpulab::labs::running_filter
