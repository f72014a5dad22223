#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs::warm_up_halo {

constexpr int radius = 2;

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto values = trial.values<uint>(n);
  std::vector<uint> sums(n);
  for (uint i = 0; i < n; ++i) {
    for (int distance = -radius; distance <= radius; ++distance) {
      const int source = std::clamp(static_cast<int>(i) + distance, 0, static_cast<int>(n) - 1);
      sums[i] += values[static_cast<uint>(source)];
    }
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(values), out, n});
  trial.expect(out, sums);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Load a 1-D tile with its halo",
      .kernels = {"kernel void warm_up_halo(global const uint* in, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 10, .group = 4},
      .budget = Budget{{.n = 256, .group = 64},
                       {{.metric = Metric::global_reads,
                         .most = 512,
                         .solution = 272,
                         .hints = {"Read in only while you fill the tile. After the barrier, take "
                                   "all five values from the tile."}}}},
      .hints = {"Which index of in belongs to cell 0 of the tile? It is the same for the whole "
                "group, and it is negative for group 0, so keep it in an int.",
                "Load the tile with the loop that cleared the bins in histogram_local: start at "
                "the local id, and step by the size of the group.",
                "Here item is the local id, and size is the size of the group. Fill in the gaps:\n"
                "  local uint tile[256 + 4];\n"
                "  for (int cell = item; cell < ___; cell += size) {\n"
                "    tile[cell] = in[clamp(___, 0, (int)n - 1)];\n"
                "  }\n"
                "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                "  if (___) { out[i] = ___; }"},
      .is_warm_up = true,
  };
}

}  // namespace gpulab::labs::warm_up_halo
