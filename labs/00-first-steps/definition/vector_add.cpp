#include "exercise/exercise.hpp"

namespace gpulab::labs::vector_add {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto a = trial.values<float>(n);
  const auto b = trial.values<float>(n);
  std::vector<Estimate> sums(n);
  for (uint i = 0; i < n; ++i) {
    const double sum = double{a[i]} + b[i];
    sums[i] = {sum, rounding_error(sum, 1)};
  }

  const BufferId c = trial.output<float>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(a), trial.input(b), c, n});
  trial.expect(c, sums);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Add two vectors",
      .kernels = {"kernel void vector_add(global const float* a, global const float* b, global "
                  "float* c, uint n)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 10, .group = 4},
      .hints = {"Think of the kernel as the body of a loop that the device runs for you. Which "
                "round is this work-item?",
                "A work-item's global id in dimension 0 is the one index that it should handle.",
                "The launch is rounded up, so some ids are n or more. Those work-items must "
                "neither read nor write."},
  };
}

}  // namespace gpulab::labs::vector_add
