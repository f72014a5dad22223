#include "tree_launches.hpp"

namespace gpulab::labs::reduce_ordered {

/// The step from v to factor * v + offset.
struct Affine {
  uint factor;
  uint offset;
};

Affine then(Affine first, Affine second) {
  return {second.factor * first.factor, second.factor * first.offset + second.offset};
}

std::vector<uint> lanes_of(const std::vector<Affine>& steps) {
  std::vector<uint> lanes;
  for (const Affine& step : steps) {
    lanes.insert(lanes.end(), {step.factor, step.offset});
  }
  return lanes;
}

void prepare(Trial& trial) {
  constexpr Layout pairs{.lanes = 2};
  const uint group = trial.shape().group;
  const auto drawn = trial.values<uint>(std::size_t{trial.shape().n} * 2);
  std::vector<Affine> steps;
  for (std::size_t i = 0; i < drawn.size(); i += 2) {
    // After 32 even factors, nothing would be left of the steps before them.
    steps.push_back({drawn[i] | 1U, drawn[i + 1]});
  }

  BufferId in = trial.input(lanes_of(steps), pairs);
  do {
    const auto n = static_cast<uint>(steps.size());
    steps = reduce_by_group(steps, group, then);
    const BufferId partial = trial.output<uint>(steps.size() * 2, pairs);
    trial.launch(cover(n, group), {in, n, partial, local_array<Affine>(std::size_t{group} * 2)});
    trial.suggest(partial, lanes_of(steps));
    in = partial;
  } while (steps.size() > 1);
  trial.expect(in, lanes_of(steps));
}

Exercise define() {
  return {
      .step = 1,
      .title = "Reduce with an operator that is not commutative",
      .kernels = {"kernel void reduce_ordered(global const uint2* in, uint n, global uint2* "
                  "partial, local uint2* scratch)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 300'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8},
      .budget =
          Budget{
              {.n = 256, .group = 256, .data = Data::random},
              {{.metric = Metric::span,
                .most = 96,
                .solution = 24,
                .hints = {"Join neighbours in rounds: first single steps, then pairs of steps, "
                          "then runs of four. All joins of one round can run at the same time."}}}},
      .hints = {"Write the operator as a separate function. For the identity, find the x and y for "
                "which x * v + y is v.",
                "Use the tree of warm_up_tree, with your function in place of the addition. The "
                "left cell holds the earlier steps, so it is f.",
                "Put a barrier before each round, where every work-item reaches it. In one round, "
                "a cell that one work-item writes must not be read by another."},
      .benchmark = Benchmark{.size = 1U << 21U, .large_size = 1U << 23U, .largest_size = 1U << 25U},
  };
}

}  // namespace gpulab::labs::reduce_ordered
