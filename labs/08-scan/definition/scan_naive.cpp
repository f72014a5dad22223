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
          Budget{{.n = 256, .group = 256, .data = Data::random},
                 {{.metric = Metric::span,
                   .most = 64,
                   .solution = 8,
                   .hints = {"If each cell holds the sum of the last d values, one addition gives "
                             "the sum of the last 2d. So a group of 256 needs only 8 rounds."}}}},
      .hints =
          {"If each cell holds the sum of the last d values, how do you get the sum of the last 2d "
           "with one addition?",
           "In a round every work-item reads a cell that another is about to overwrite. One "
           "barrier in an in-place loop cannot keep those apart.",
           "scratch has two halves: read from one, write to the other, and swap their roles after "
           "each round. Work-items that have nothing to add must still copy their value across."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::scan_naive
