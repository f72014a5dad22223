#include "block_scan.hpp"

namespace gpulab::labs::scan_blelloch {

Workload workload(const Case& shape) { return {8.0 * shape.n, 1.0 * shape.n}; }

Exercise define() {
  return {
      .step = 2,
      .title = "Scan a block with little work",
      .kernels = {"kernel void scan_blelloch(global const uint* in, global uint* out, uint n, "
                  "local uint* scratch)"},
      .cases = [](Random& random) { return linear_cases(random, {.per_item = 2}); },
      .prepare = [](Trial& trial) { scan_each_block(trial, ScanKind::exclusive, 2); },
      .sample = {.n = 16, .group = 8},
      .budget = Budget{{.n = 512, .group = 256, .data = Data::random},
                       {{.metric = Metric::work,
                         .most = 2048,
                         .solution = 1022,
                         .hints = {"The naive scan adds to almost every cell in every round. A "
                                   "tree adds to half as many cells on each level.",
                                   "Use the up-sweep and the down-sweep of the handout. Each level "
                                   "should do only one addition for each of its nodes."}},
                        {.metric = Metric::span,
                         .most = 96,
                         .solution = 18,
                         .hints = {"All nodes of one level can be computed at the same time. Give "
                                   "each node to a different work-item."}}}},
      .hints = {"Start from warm_up_sweep. The down-sweep uses the same nodes and the same cells, "
                "with the strides in the opposite order.",
                "If every result is too large by the total of the block, you did not set the root "
                "to 0. The root is the last cell of the block.",
                "This is one node of the down-sweep. Put a barrier before each level, and one "
                "before the stores:\n"
                "  const uint left_sum = scratch[right - stride];\n"
                "  scratch[right - stride] = ___;\n"
                "  scratch[right] = ___;"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::scan_blelloch
