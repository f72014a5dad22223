#include <bit>

#include "exercise/exercise.hpp"

namespace gpulab::labs::bitcount {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto words = trial.values<uint>(n);
  std::vector<uint> counts(n);
  for (uint i = 0; i < n; ++i) {
    counts[i] = static_cast<uint>(std::popcount(words[i]));
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(words), out, n});
  trial.expect(out, counts);
}

Workload workload(const Case& shape) {
  return {8.0 * shape.n, 1.0 * shape.n, Arithmetic::popcount};
}

Exercise define() {
  return {
      .step = 1,
      .title = "Count the bits of a word, many at a time",
      .kernels = {"kernel void bitcount(global const uint* in, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8, .data = Data::random},
      .budget =
          Budget{{.n = 256, .group = 64, .data = Data::random},
                 {{.metric = Metric::work,
                   .most = 10240,
                   .solution = 3584,
                   .hints =
                       {"See the word as 32 counters of one bit each. How can one addition add 16 "
                        "pairs of them, with no carry from pair to pair?",
                        "Mask out every other counter, and add the shifted rest to it. That gives "
                        "half as many counters of twice the width. Repeat until one is left."}}}},
      .forbidden = {"popcount"},
      .hints = {"A loop over the 32 bits is right, and a good start. The budget asks for a way "
                "that looks at many bits in one operation.",
                "See the word as 32 counters of one bit each. How can one addition add 16 pairs of "
                "them without a carry from pair to pair?",
                "Mask out every other counter, add the shifted rest to it, and you have half as "
                "many counters of twice the width. Repeat until one is left."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::bitcount
