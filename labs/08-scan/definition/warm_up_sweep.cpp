#include "exercise/exercise.hpp"

namespace gpulab::labs::warm_up_sweep {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  std::vector<uint> tree = values;
  for (uint stride = 1; stride <= group; stride *= 2) {
    for (uint right = 2 * stride - 1; right < n; right += 2 * stride) {
      tree[right] += tree[right - stride];
    }
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover((n + 1) / 2, group),
               {trial.input(values), out, n, local_array<uint>(2 * std::size_t{group})});
  trial.expect(out, tree);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Do the up-sweep alone",
      .kernels = {"kernel void warm_up_sweep(global const uint* in, global uint* out, uint n, "
                  "local uint* scratch)"},
      .cases =
          [](Random& random) { return linear_cases(random, {.per_item = 2, .large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 4},
      .budget = Budget{{.n = 512, .group = 256, .data = Data::random},
                       {{.metric = Metric::span,
                         .most = 64,
                         .solution = 9,
                         .hints = {"All nodes of one level can be computed at the same time. Give "
                                   "each node to a different work-item."}}}},
      .hints =
          {"At stride 2, the nodes 0 and 1 write the cells 3 and 7. At stride 1, the nodes 0 to 3 "
           "write the cells 1, 3, 5 and 7. Find one formula for both, from the node and the "
           "stride.",
           "Each work-item loads two cells and stores two cells, and each of them needs its own "
           "test against n. You need a barrier before each level, and one before the stores.",
           "Here item is the local id, and size is the size of the group. Fill in the gaps:\n"
           "  for (size_t stride = 1; stride <= size; stride *= 2) {\n"
           "    barrier(CLK_LOCAL_MEM_FENCE);\n"
           "    if (item < ___) {\n"
           "      const size_t right = (item + 1) * ___ - 1;\n"
           "      scratch[right] += scratch[___];\n"
           "    }\n"
           "  }"},
      .is_warm_up = true,
  };
}

}  // namespace gpulab::labs::warm_up_sweep
