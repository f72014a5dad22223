#include "bit_strings.hpp"

namespace gpulab::labs::hamming128 {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto a = trial.values<uint>(n * words_per_string);
  auto b = trial.values<uint>(n * words_per_string);
  if (trial.shape().data == Data::extreme) {
    plant_extreme_distances(a, b);
  }
  std::vector<uint> expected(n);
  for (uint i = 0; i < n; ++i) {
    expected[i] = hamming_distance(a, i, b, i);
  }

  const Layout strings{.lanes = words_per_string};
  const BufferId distances = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group),
               {trial.input(a, strings), trial.input(b, strings), distances, n});
  trial.expect(distances, expected);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Compare 128-bit strings as vectors",
      .kernels = {"kernel void hamming128(global const uint4* a, global const uint4* b, global "
                  "uint* distances, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 200'000}); },
      .prepare = prepare,
      .sample = {.n = 6, .group = 8, .data = Data::random},
      .hints = {"Which bitwise operator gives 1 exactly where its two operands differ? It also "
                "works on a whole uint4.",
                "popcount of a uint4 gives four counts, one for each lane. The distance is one "
                "number, so one more step is needed."},
      .benchmark = Benchmark{.size = 1U << 21U, .large_size = 1U << 23U, .largest_size = 1U << 25U},
  };
}

}  // namespace gpulab::labs::hamming128
