#include "tree_launches.hpp"

namespace gpulab::labs::reduce_sum {

void prepare(Trial& trial) {
  reduce_until_one_is_left(trial, trial.values<uint>(trial.shape().n),
                           [](uint left, uint right) { return left + right; });
}

Workload workload(const Case& shape) { return {4.0 * shape.n + 4, 1.0 * shape.n}; }

Exercise define() {
  return {
      .step = 2,
      .title = "Sum with a compact tree",
      .kernels = {"kernel void reduce_sum(global const uint* in, uint n, global uint* partial, "
                  "local uint* scratch)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 16, .group = 16},
      .budget = Budget{{.n = 256, .group = 256, .data = Data::random},
                       {{.metric = Metric::span,
                         .most = 64,
                         .solution = 8,
                         .hints = {"No work-item should add many values in a row. In each round, "
                                   "let half as many work-items add one pair each."}},
                        {.metric = Metric::bank_passes,
                         .most = 112,
                         .solution = 45,
                         .hints = {"In a late round, which work-items are still busy, and which "
                                   "cells do they use?",
                                   "Addition commutes, so you may pair any two values. Fold the "
                                   "upper half of scratch onto the lower half. Then the busy "
                                   "work-items and their cells stay side by side."}}}},
      .hints = {"Each round can halve the number of values. What should a work-item beyond n put "
                "into scratch, and may it leave early?",
                "A round reads what other work-items wrote in the round before, so the whole group "
                "must meet between any two, and after loading.",
                "Addition commutes, so you may pair any two values. Fold the upper half of scratch "
                "onto the lower half: then the busy work-items and their cells stay side by side."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::reduce_sum
