#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_race {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto scores = trial.values<uint>(n);
  std::vector<uint> ranks;
  for (const uint own : scores) {
    const auto higher = std::ranges::count_if(scores, [&](uint other) { return other > own; });
    ranks.push_back(1 + static_cast<uint>(higher));
  }

  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, group), {trial.input(scores), out, n, local_array<uint>(group)});
  trial.expect(out, ranks);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Repair a ranking of scores",
      .kernels = {"kernel void hunt_race(global const uint* scores, global uint* ranks, uint n, "
                  "local uint* tile)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 600}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 4},
      .budget = Budget{{.n = 256, .group = 64, .data = Data::random},
                       {{.metric = Metric::global_reads,
                         .most = 4096,
                         .solution = 1280,
                         .hints = {"Without the tile there is no race, but each work-item reads "
                                   "all scores from global memory. Keep the tile, and put the "
                                   "accesses to it in order."}}}},
      .hints = {"The check finds no race when all scores fit in one tile. What happens only when "
                "the outer loop has a second round?",
                "Imagine that work-item 0 is fast and work-item 1 is slow. Both have just passed "
                "the barrier. How far can work-item 0 run before it must wait again?",
                "The barrier makes the readers wait for the writers. Nothing makes the writers of "
                "the next round wait for the readers of this one."},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_race
