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
                   .hints = {"Treat the word as 32 counters of one bit each. One addition can add "
                             "16 pairs of them, if you first clear the bits between them.",
                             "Each round has this form. The mask for width 1 is 0101... in binary, "
                             "and for width 2 it is 0011...:\n"
                             "  word = (word & mask) + ((word >> width) & mask);"}}}},
      .forbidden = {"popcount"},
      .hints = {"For a first version, loop over the 32 bits: (word >> bit) & 1 is one bit. Keep "
                "the word in a uint.",
                "For the budget, follow the example in the handout with 32 bits. Write down the "
                "mask of each round in binary, and then in hexadecimal.",
                "Each round has this form. The mask for width 1 is 0101... in binary, and for "
                "width 2 it is 0011...:\n"
                "  word = (word & mask) + ((word >> width) & mask);"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::bitcount
