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
      .hints = {"Write the sequential C loop first. Its body has one statement, in which a byte of "
                "data is an index into bins.",
                "That statement has a data race when two work-items have equal bytes. Find the "
                "atomic function that does the same.",
                "An atomic function takes the address of the cell. Fill in the gaps:\n"
                "  if (___) {\n"
                "    ___(&bins[___]);\n"
                "  }"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::histogram
