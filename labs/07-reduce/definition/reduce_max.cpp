#include <algorithm>

#include "tree_launches.hpp"

namespace gpulab::labs::reduce_max {

void prepare(Trial& trial) {
  const Case& shape = trial.shape();
  auto values = trial.values<float>(shape.n);
  // Below any "very small" number that one might pick by hand for the identity.
  if (shape.data == Data::negative && shape.group == 16) {
    for (float& value : values) {
      value = value * 1e35F - 3.3e38F;
    }
  }
  // A maximum hides a value that is left out, unless it is that value: so it visits both ends.
  const auto largest = std::max_element(values.begin(), values.end());
  if (shape.data == Data::small) {
    *largest += 1;
    std::iter_swap(largest,
                   shape.group == 4 || shape.group == 256 ? values.end() - 1 : values.begin());
  }
  reduce_until_one_is_left(trial, values,
                           [](float left, float right) { return std::max(left, right); });
}

Workload workload(const Case& shape) {
  return {4.0 * shape.n + 4, 1.0 * shape.n, Arithmetic::floating};
}

Exercise define() {
  return {
      .step = 3,
      .title = "Find the largest value",
      .kernels = {"kernel void reduce_max(global const float* in, uint n, global float* partial, "
                  "local float* scratch)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 13, .group = 16},
      .hints = {"Start from your reduce_sum. Besides the types and the operator, one more thing "
                "must change.",
                "A work-item beyond n needs a value that can never be the largest, even if all "
                "data are negative. FLT_MIN does not work, because it is a tiny positive number."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::reduce_max
