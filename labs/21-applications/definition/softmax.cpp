#include <span>

#include "exercise/exercise.hpp"

namespace gpulab::labs::softmax {

/// A case's parameter.
enum Scores : std::uint8_t {
  as_drawn,
  /// A twentieth of what is drawn, so that every score of a long row has a share that shows.
  close_together,
  /// The same, with each row near 1000 or -1000. There `exp` overflows or gives 0.
  far_from_zero,
};

// A case's height is its number of rows, and its width that of columns.
std::vector<CaseGroup> cases(Random& random) {
  const auto scores = [](uint rows, uint columns, uint group, Scores kind = close_together,
                         Data data = Data::random) {
    return Case{.n = columns, .height = rows, .group = group, .data = data, .parameter = kind};
  };
  const uint prime = random.prime_near(37, 61);
  const uint large = random.between(0, 50);
  return {
      {"one value for each work-item",
       {scores(1, 2, 2, as_drawn, Data::small), scores(2, 4, 4, as_drawn, Data::small),
        scores(5, 32, 32), scores(3, 256, 256)}},
      {"long rows",
       {scores(1, 4, 2, as_drawn, Data::small), scores(3, 64, 16), scores(40, 24, 8),
        scores(2, 512, 128)}},
      {"ragged sizes",
       {scores(2, 1, 4, as_drawn, Data::small), scores(2, 3, 4, as_drawn, Data::small),
        scores(3, 5, 4), scores(7, prime, 64), scores(prime, 17, 16), scores(4, 257, 256)}},
      {"extreme values",
       {scores(2, 3, 4, far_from_zero), scores(6, prime, 16, far_from_zero),
        scores(4, 100, 128, far_from_zero), scores(9, 70, 32, as_drawn, Data::extreme),
        scores(12, 7, 8, as_drawn, Data::extreme), scores(5, 90, 64, as_drawn, Data::repeated)}},
      {"large", {scores(41 + large, 1001 + large, 64)}},
  };
}

std::vector<float> draw_scores(Trial& trial) {
  const Case& shape = trial.shape();
  std::vector<float> scores = trial.values<float>(shape.points());
  for (std::size_t cell = 0; shape.parameter != as_drawn && cell < scores.size(); ++cell) {
    const double middle = cell / shape.n % 2 == 0 ? 1000 : -1000;
    scores[cell] =
        static_cast<float>(scores[cell] / 20.0 + (shape.parameter == far_from_zero ? middle : 0));
  }
  return scores;
}

void prepare(Trial& trial) {
  const uint rows = trial.shape().height;
  const uint columns = trial.shape().n;
  const uint group = trial.shape().group;
  const std::vector<float> scores = draw_scores(trial);
  std::vector<Estimate> shares;
  for (uint row = 0; row < rows; ++row) {
    const std::span own = std::span(scores).subspan(std::size_t{row} * columns, columns);
    const double largest = std::ranges::max(own);
    double sum = 0;
    for (const float score : own) {
      sum += std::exp(score - largest);
    }
    for (const float score : own) {
      // The error of exp grows with its argument. Each term of the sum may be scaled once more, as
      // in a single pass, and a GPU flushes the tiniest terms to zero.
      const double share = std::exp(score - largest) / sum;
      const double roundings = 32 + 4 * (columns + largest - score);
      shares.push_back({share, share > 1e-30 ? rounding_error(share, roundings) : 2e-30});
    }
  }

  const Layout layout{.width = columns};
  const BufferId out = trial.output<float>(shares.size(), layout);
  trial.launch(cover(rows * group, group),
               {trial.input(scores, layout), out, rows, columns, local_array<float>(group)});
  trial.expect(out, shares);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Turn each row of scores into probabilities",
      .kernels = {"kernel void softmax(global const float* in, global float* out, uint rows, uint "
                  "columns, local float* scratch)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 6, .height = 2, .group = 4},
      .budget = Budget{{.n = 256, .height = 4, .group = 64, .data = Data::random},
                       {{.metric = Metric::global_reads,
                         .most = 5120,
                         .solution = 3072,
                         .hints = {"All work-items of a group need the same maximum and the same "
                                   "sum. Does each of yours read the whole row to get them?",
                                   "Let each work-item read only its own columns. Then combine "
                                   "the group's partial results in scratch."}}}},
      .hints = {"Try 3 columns in a group of 4. Work-item 3 has no column, but it takes part in "
                "both reductions. Which value can it give that changes no maximum, and which "
                "changes no sum?",
                "After a tree, the result is in scratch[0], and every work-item needs it. So a "
                "barrier must stand between the last step of the tree and that read.",
                "The second reduction writes to scratch[0] again. A slow work-item may not have "
                "read the maximum yet, so one more barrier must stand before that write."},
      .benchmark = Benchmark{.size = 1U << 12U,
                             .large_size = 1U << 14U,
                             .largest_size = 1U << 16U,
                             .shape =
                                 [](uint rows) {
                                   return Case{.n = 1000,
                                               .height = rows,
                                               .group = 64,
                                               .data = Data::random,
                                               .parameter = close_together};
                                 }},
  };
}

}  // namespace gpulab::labs::softmax
