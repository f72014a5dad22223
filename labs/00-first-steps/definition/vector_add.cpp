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

Workload workload(const Case& shape) {
  return {12.0 * shape.n, 1.0 * shape.n, Arithmetic::floating};
}

void on_one_core(const PlainCall& call) {
  const auto a = call.buffer<float>(0);
  const auto b = call.buffer<float>(1);
  const auto c = call.buffer<float>(2);
  for (std::size_t i = 0; i < c.size(); ++i) {
    c[i] = a[i] + b[i];
  }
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
      .hints = {"Write the C loop for this task on paper. Which lines are its body? Only those go "
                "into the kernel.",
                "The loop counter i is gone. Ask get_global_id for it, with the dimension 0.",
                "With n = 10 in groups of 4, the ids go up to 11. Fill in the gaps:\n"
                "  const size_t i = ___;\n"
                "  if (___) {\n"
                "    c[i] = ___;\n"
                "  }"},
      .benchmark = Benchmark{.size = 1U << 23U,
                             .large_size = 1U << 25U,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::vector_add
