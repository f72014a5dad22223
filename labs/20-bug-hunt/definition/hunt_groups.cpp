#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_groups {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto prices = trial.values<int>(n);
  uint falls = 0;
  for (uint day = 1; day < n; ++day) {
    falls += prices[day] < prices[day - 1] ? 1U : 0U;
  }

  const BufferId count = trial.updated(std::vector{0U});
  trial.launch(cover(n, trial.shape().group), {trial.input(prices), n, count});
  trial.expect(count, std::vector{falls});
}

Exercise define() {
  return {
      .step = 5,
      .title = "Repair a count over many groups",
      .kernels = {"kernel void hunt_groups(global const int* prices, uint n, global uint* falls)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 12, .group = 4},
      .budget = Budget{{.n = 1024, .group = 64, .data = Data::random},
                       {{.metric = Metric::global_atomics,
                         .most = 48,
                         .solution = 16,
                         .hints = {"The counter in local memory was not the fault. Keep it, so "
                                   "that each group adds to falls only once."}}}},
      .hints = {"The kernel treats its two counters in the same way. Which work-items share the "
                "first counter, and which share the second?",
                "Imagine that group 1 runs to its end before group 0 starts. What does falls hold "
                "after each of the two?",
                "No barrier, fence or atomic can make the other groups wait for group 0. What "
                "must come before all groups has to happen before the launch. Read again what "
                "the host does."},
      .benchmark = Benchmark{.size = 1U << 22U, .large_size = 1U << 24U, .largest_size = 1U << 26U},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_groups
