#include "exercise/exercise.hpp"

namespace gpulab::labs::grid_stride {

constexpr uint usual_rounds = 3;
constexpr uint most_groups = 4;

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  std::vector<uint> squares(n);
  for (uint i = 0; i < n; ++i) {
    squares[i] = values[i] * values[i];
  }

  const uint groups = std::min(groups_for(n, usual_rounds * group), most_groups);
  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(groups * group, group), {trial.input(values), out, n});
  trial.expect(out, squares);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Square many values with few work-items",
      .kernels = {"kernel void grid_stride(global const uint* in, global uint* out, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.per_item = usual_rounds}); },
      .prepare = prepare,
      .sample = {.n = 22, .group = 4},
      .budget =
          Budget{
              {.n = 2048, .group = 32, .data = Data::random},
              {{.metric = Metric::sectors,
                .most = 1200,
                .solution = 512,
                .hints = {"Look at one round of your loop. Which cells do the 32 work-items of a "
                          "warp read in it?",
                          "Deal the values out like cards: one to each work-item, and then round "
                          "again. Then neighbours touch neighbouring cells in every round."}}}},
      .hints = {"There are more values than work-items, so each needs a loop. Which built-in "
                "tells it how many work-items share the job?",
                "Deal the values out like cards, one to each work-item and then round again, so "
                "that in every round neighbours touch neighbouring cells.",
                "Start at your global id. The next value of yours lies one whole launch further "
                "on, and the loop's condition is the only guard that you need."},
  };
}

}  // namespace gpulab::labs::grid_stride
