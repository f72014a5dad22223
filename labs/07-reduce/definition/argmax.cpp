#include <algorithm>

#include "tree_launches.hpp"

namespace gpulab::labs::argmax {

struct Candidate {
  float value;
  uint index;
};

/// Indices rise from left to right, so a tie goes to the left.
Candidate better(Candidate left, Candidate right) {
  return right.value > left.value ? right : left;
}

template <class T>
std::vector<T> column(const std::vector<Candidate>& candidates, T Candidate::*member) {
  std::vector<T> cells;
  cells.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    cells.push_back(candidate.*member);
  }
  return cells;
}

std::vector<Candidate> draw_candidates(Trial& trial) {
  const Case& shape = trial.shape();
  auto values = trial.values<float>(shape.n);
  const float above_all = *std::max_element(values.begin(), values.end()) + 1;
  if (shape.data == Data::small && shape.n >= 8) {
    // A tree that folds halves carries the later of these two into the lower cell.
    values[1] = above_all;
    values[2] = above_all;
  } else if (shape.data == Data::small) {
    values.back() = above_all;
  } else if (shape.data == Data::positive) {
    values.front() = above_all;
  }
  std::vector<Candidate> candidates;
  for (uint i = 0; i < shape.n; ++i) {
    candidates.push_back({values[i], i});
  }
  return candidates;
}

void prepare(Trial& trial) {
  const uint group = trial.shape().group;
  std::vector<Candidate> candidates = draw_candidates(trial);
  BufferId values = trial.input(column(candidates, &Candidate::value));
  BufferId indices = trial.input(column(candidates, &Candidate::index));
  do {
    const auto n = static_cast<uint>(candidates.size());
    candidates = reduce_by_group(candidates, group, better);
    const BufferId best_values = trial.output<float>(candidates.size());
    const BufferId best_indices = trial.output<uint>(candidates.size());
    trial.launch(cover(n, group), {values, indices, n, best_values, best_indices,
                                   local_array<float>(group), local_array<uint>(group)});
    trial.suggest(best_values, column(candidates, &Candidate::value));
    trial.suggest(best_indices, column(candidates, &Candidate::index));
    values = best_values;
    indices = best_indices;
  } while (candidates.size() > 1);
  trial.expect(values, column(candidates, &Candidate::value));
  trial.expect(indices, column(candidates, &Candidate::index));
}

Exercise define() {
  return {
      .step = 4,
      .title = "Find where the largest value is",
      .kernels = {"kernel void argmax(global const float* values, global const uint* indices, "
                  "uint n, global float* best_values, global uint* best_indices, "
                  "local float* scratch_values, local uint* scratch_indices)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 300'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8},
      .hints =
          {"Whenever you copy a value, copy its index with it. Take the index from indices and not "
           "from the global id, because a later launch sees only the winners.",
           "After one round of a tree that adds the upper half to the lower half, a lower cell may "
           "hold a higher index. So when two values are equal, compare their indices."},
      .benchmark = Benchmark{.size = 1U << 22U, .large_size = 1U << 24U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::argmax
