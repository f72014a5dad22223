#include "exercise/exercise.hpp"

namespace gpulab::labs::warm_up_tree {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  std::vector<uint> odd((n + group - 1) / group);
  for (uint i = 0; i < n; ++i) {
    odd[i / group] += values[i] % 2;
  }

  const BufferId counts = trial.output<uint>(odd.size());
  trial.launch(cover(n, group), {trial.input(values), n, counts, local_array<uint>(group)});
  trial.expect(counts, odd);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Count the odd values of a group with a tree",
      .kernels = {"kernel void warm_up_tree(global const uint* in, uint n, global uint* counts, "
                  "local uint* scratch)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8},
      .budget = Budget{{.n = 256, .group = 256, .data = Data::random},
                       {{.metric = Metric::span,
                         .most = 64,
                         .solution = 9,
                         .hints = {"No work-item should add more than one pair in a round. Use the "
                                   "rounds of the figure in the handout."}}}},
      .hints = {"The kernel has three parts: each work-item stores 0 or 1 in scratch, the group "
                "does the rounds, and one work-item stores the result.",
                "All work-items run the loop over the rounds and reach its barrier. Only the "
                "addition is inside an if.",
                "Here item is the local id. Fill in the gaps:\n"
                "  scratch[item] = i < n ? ___ : ___;\n"
                "  for (size_t stride = 1; stride < ___; stride *= 2) {\n"
                "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                "    if (___) { scratch[item] += scratch[___]; }\n"
                "  }\n"
                "  if (item == 0) { counts[___] = ___; }"},
      .is_warm_up = true,
  };
}

}  // namespace gpulab::labs::warm_up_tree
