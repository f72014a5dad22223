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
      .budget =
          Budget{
              {.n = 256, .group = 256, .data = Data::random},
              {{.metric = Metric::span,
                .most = 64,
                .solution = 8,
                .hints =
                    {"No work-item should add many values one after another. In each round, each "
                     "active work-item adds one pair, and the next round has half as many."}},
               {.metric = Metric::bank_passes,
                .most = 112,
                .solution = 45,
                .hints = {"Look at a late round. Which work-items are still active, and which "
                          "cells do they use?",
                          "Add the upper half of scratch to the lower half in each round. The "
                          "active work-items are then neighbours, and so are their cells."}}}},
      .hints = {"In the example, the two cells of an addition are 4 apart, then 2, then 1. What is "
                "the first distance for a group of any size?",
                "A round reads what other work-items wrote before it. So you need a barrier after "
                "the load, and between any two rounds.",
                "Here item is the local id. Fill in the gaps:\n"
                "  scratch[item] = ___;\n"
                "  for (size_t stride = ___; stride > 0; stride /= 2) {\n"
                "    ___\n"
                "    if (___) { scratch[item] += scratch[___]; }\n"
                "  }"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::reduce_sum
