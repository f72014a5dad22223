#include "exercise/exercise.hpp"

namespace gpulab::labs::saxpy {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  // Never 0 or 1, which would hide a missing term or factor.
  const float size = static_cast<float>(trial.random().between(5, 19)) / 4;
  const float a = trial.random().between(0, 2) == 0 ? -size : size;
  const auto x = trial.values<float>(n);
  const auto y = trial.values<float>(n);
  std::vector<Estimate> results(n);
  for (uint i = 0; i < n; ++i) {
    FloatSum sum;
    sum.add(double{a} * x[i]);
    sum.add(y[i]);
    results[i] = sum.estimate();
  }

  const BufferId updated = trial.updated(y);
  trial.launch(cover(n, trial.shape().group), {a, trial.input(x), updated, n});
  trial.expect(updated, results);
}

Workload workload(const Case& shape) {
  return {12.0 * shape.n, 2.0 * shape.n, Arithmetic::floating};
}

Exercise define() {
  return {
      .step = 1,
      .title = "Scale one vector and add it to another, in place",
      .kernels = {"kernel void saxpy(float a, global const float* x, global float* y, uint n)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 10, .group = 4},
      .hints =
          {"Start from your vector_add. Which parameter is a single number here, and not an array?",
           "y is an input and also the output. That is safe if each work-item touches only y[i], "
           "and work-items beyond n do nothing."},
      .benchmark = Benchmark{.size = 1U << 23U, .large_size = 1U << 25U, .workload = workload},
  };
}

}  // namespace gpulab::labs::saxpy
