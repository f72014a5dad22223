#include "byte_histogram.hpp"

namespace gpulab::labs::histogram {

Workload workload(const Case& shape) { return {shape.n + 2048.0, 1.0 * shape.n}; }

Exercise define() {
  return {
      .step = 5,
      .title = "Count how often each byte occurs",
      .kernels = {"kernel void histogram(global const uchar* data, uint n, global uint* bins)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = [](Trial& trial) { prepare_byte_histogram(trial, 1); },
      .sample = {.n = 14, .group = 8},
      .hints = {"This is a scatter: the data decide where a work-item writes. What if two bytes "
                "are equal?",
                "Adding one is a read, an addition and a write. Two work-items can both read the "
                "old count, and then one count is lost.",
                "The atomic built-ins do all three as one step, on a pointer to the cell. The bins "
                "are already zero, so leave clearing to the host."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::histogram
