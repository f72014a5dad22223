#include "block_scan.hpp"

namespace gpulab::labs::scan_naive {

Workload workload(const Case& shape) { return {8.0 * shape.n, 1.0 * shape.n}; }

Exercise define() {
  return {
      .step = 1,
      .title = "Scan a group in few steps",
      .kernels = {"kernel void scan_naive(global const uint* in, global uint* out, uint n, local "
                  "uint* scratch)"},
      .cases = [](Random& random) { return linear_cases(random); },
      .prepare = [](Trial& trial) { scan_each_block(trial, ScanKind::inclusive, 1); },
      .sample = {.n = 8, .group = 8},
      .budget =
          Budget{
              {.n = 256, .group = 256, .data = Data::random},
              {{.metric = Metric::span,
                .most = 64,
                .solution = 8,
                .hints = {"If each cell holds the sum of the last d values, one addition gives the "
                          "sum of the last 2d values. So a group of 256 needs only 8 rounds."}}}},
      .hints = {"The distance doubles as long as it is less than the size of the group. Which "
                "work-items have no cell at that distance to their left?",
                "With two rows, a work-item that has nothing to add must still copy its value to "
                "the other row. With one row, each round needs two barriers.",
                "This is the version with one row. item is the local id, and size is the size of "
                "the group. Fill in the gaps:\n"
                "  for (size_t distance = 1; distance < size; distance *= 2) {\n"
                "    ___\n"
                "    const uint left = ___ ? scratch[___] : 0;\n"
                "    ___\n"
                "    scratch[item] += left;\n"
                "  }"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::scan_naive
