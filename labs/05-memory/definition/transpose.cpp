#include "exercise/exercise.hpp"

namespace gpulab::labs::transpose {

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const auto matrix = trial.values<float>(trial.shape().points());
  std::vector<float> transposed(matrix.size());
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      transposed[x * height + y] = matrix[y * width + x];
    }
  }

  const BufferId out = trial.output<float>(matrix.size(), {.width = height});
  trial.launch(cover_2d(width, height),
               {trial.input(matrix, {.width = width}), out, width, height});
  trial.expect(out, transposed);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Transpose a matrix through a tile",
      .kernels = {"kernel void transpose(global const float* in, global float* out, uint width, "
                  "uint height)"},
      .cases = [](Random& random) { return grid_cases(random); },
      .prepare = prepare,
      .sample = {.n = 20, .height = 12},
      .budget = Budget{{.n = 64, .height = 32, .data = Data::random},
                       {{Metric::sectors, 800}, {Metric::bank_passes, 400}}},
      .hints = {"Get it right first, with one read and one write. Then ask which of the two has "
                "neighbouring work-items touch cells that lie far apart.",
                "Let the group copy its square into local memory row by row, wait, and write it "
                "out row by row too. Only the local array is read down its columns.",
                "A column of a tile that is 16 wide falls into just two banks. Rows that are one "
                "cell longer spread it out."},
  };
}

}  // namespace gpulab::labs::transpose
