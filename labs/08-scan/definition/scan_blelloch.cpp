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
                         .hints = {"A scan that doubles its reach adds to every cell in every "
                                   "round. A tree adds to half as many cells on each level.",
                                   "Go up a reduction tree over neighbours, and then down again. "
                                   "On the way down, a right child gets its parent's value plus "
                                   "the sum that its left sibling held."}},
                        {.metric = Metric::span,
                         .most = 96,
                         .solution = 18,
                         .hints = {"All nodes of one level of the tree can be done at the same "
                                   "time. Give each to another work-item."}}}},
      .hints = {"Do it on paper with eight values first. Which cells does a reduction tree over "
                "neighbours leave partial sums in?",
                "After the up-sweep, the last cell of each subtree holds that subtree's sum. The "
                "down-sweep should leave there the sum of everything before the subtree: what is "
                "that for the root?",
                "A left child gets its parent's value. A right child gets its parent's value plus "
                "the sum that its left sibling held. Every level needs a barrier before the next."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::scan_blelloch
