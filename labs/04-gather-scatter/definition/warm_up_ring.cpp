#include "exercise/exercise.hpp"

namespace gpulab::labs::warm_up_ring {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  std::vector<uint> sums(n);
  for (uint i = 0; i < n; ++i) {
    const uint next = i / group * group + (i + 1) % group;
    sums[i] = values[i] + (next < n ? values[next] : 0);
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, group), {trial.input(values), out, n});
  trial.expect(out, sums);
}

Exercise define() {
  return {
      .step = 6,
      .title = "Pass a value to a neighbour through local memory",
      .kernels = {"kernel void warm_up_ring(global const uint* in, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 7, .group = 4},
      .budget = Budget{{.n = 256, .group = 64},
                       {{.metric = Metric::global_reads,
                         .most = 384,
                         .solution = 256,
                         .hints = {"Read in[i] only once, when you store it in local memory. After "
                                   "the barrier, take both values from local memory."}}}},
      .hints = {"The global id is the index into in and out. The local id is the index into the "
                "local array. You need both.",
                "The next local id is your own plus 1, except for the last work-item. The operator "
                "% with the size of the group handles both cases.",
                "Here item is the local id. Fill in the gaps:\n"
                "  local uint ring[256];\n"
                "  ring[item] = i < n ? ___ : ___;\n"
                "  barrier(___);\n"
                "  if (i < n) {\n"
                "    out[i] = ring[___] + ring[___];\n"
                "  }"},
      .is_warm_up = true,
  };
}

}  // namespace gpulab::labs::warm_up_ring
