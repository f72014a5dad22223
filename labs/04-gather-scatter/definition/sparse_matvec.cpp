#include "ragged_runs.hpp"

namespace gpulab::labs::sparse_matvec {

void prepare(Trial& trial) {
  const uint rows = trial.shape().n;
  // Some matrices are wide and some tall.
  const uint width = rows % 2 == 0 ? rows + 3 : rows / 2 + 4;
  const RaggedRuns runs = ragged_runs(trial.random(), rows, width);
  const auto values = trial.values<float>(runs.starts.back());
  const auto x = trial.values<float>(width);
  std::vector<uint> columns;
  std::vector<Estimate> product;
  for (const uint length : runs.lengths) {
    FloatSum sum;
    for (uint entry = 0; entry < length; ++entry) {
      // One column from each of `length` equal stretches, so that they ascend.
      const uint stretch = width / length;
      const uint column = entry * stretch + trial.random().between(0, stretch - 1);
      sum.add(double{values[columns.size()]} * x[column]);
      columns.push_back(column);
    }
    product.push_back(sum.estimate());
  }

  const BufferId y = trial.output<float>(rows);
  trial.launch(cover(rows, trial.shape().group), {trial.input(runs.starts), trial.input(columns),
                                                  trial.input(values), trial.input(x), y, rows});
  trial.expect(y, product);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Multiply a sparse matrix by a vector",
      .kernels = {"kernel void sparse_matvec(global const uint* row_starts, global const uint* "
                  "columns, global const float* values, global const float* x, global float* y, "
                  "uint rows)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 200'000}); },
      .prepare = prepare,
      .sample = {.n = 7, .group = 8},
      .hints = {"The entries of row r end where those of row r + 1 begin. So two cells of "
                "row_starts give the start and the end of your loop.",
                "The loop counter is an index into values and into columns. It is not an index "
                "into x: the column is.",
                "y does not start at zero. Add up in a private variable, and store it once after "
                "the loop, even if the row is empty."},
      .benchmark = Benchmark{.size = 1U << 20U, .large_size = 1U << 22U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::sparse_matvec
