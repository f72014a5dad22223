#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_barrier {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  std::vector<uint> reversed = values;
  for (uint first = 0; first < n; first += group) {
    std::reverse(reversed.begin() + first, reversed.begin() + std::min(first + group, n));
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, group), {trial.input(values), out, n, local_array<uint>(group)});
  trial.expect(out, reversed);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Repair a kernel that reverses blocks",
      .kernels = {"kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local "
                  "uint* scratch)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 7, .group = 4},
      .hints = {"Take n = 7 in groups of 4. Which work-items of the second group call share, and "
                "which do not?",
                "A barrier inside a function counts at the place of the call. So every work-item "
                "of the group must make that same call.",
                "A work-item beyond n must not read from in. It can share any other value, such "
                "as 0, since nobody reads its cell."},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_barrier
