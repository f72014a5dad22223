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
                .hints = {"Look at one iteration of your loop. Which cells do the 32 work-items of "
                          "a warp read in it?",
                          "Work-item 0 should take cell 0, and work-item 1 cell 1. The second cell "
                          "of work-item 0 comes after the first cells of all other work-items."}}}},
      .hints = {"There are more values than work-items, so each needs a loop. Which built-in "
                "function returns the number of work-items in the launch?",
                "With 4 work-items, work-item 1 takes the cells 1, 5, 9 and so on. Where does the "
                "1 come from, and where does the step of 4 come from?",
                "The condition of the loop is the only guard that you need. Fill in the gaps:\n"
                "  for (size_t i = ___; ___; i += ___) {\n"
                "    out[i] = ___;\n"
                "  }"},
      .benchmark = Benchmark{.size = 1U << 20U, .large_size = 1U << 22U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::grid_stride
