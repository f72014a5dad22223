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

/// Moving a value counts as one operation.
Workload workload(const Case& shape) {
  const auto values = static_cast<double>(shape.points());
  return {2 * values * sizeof(float), values};
}

void on_one_core(const PlainCall& call) {
  const auto in = call.buffer<float>(0);
  const auto out = call.buffer<float>(1);
  const std::size_t width = call.value<uint>(2);
  const std::size_t height = call.value<uint>(3);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      out[x * height + y] = in[y * width + x];
    }
  }
}

Case square(uint side) { return {.n = side, .height = side, .data = Data::random}; }

Exercise define() {
  return {
      .step = 2,
      .title = "Transpose a matrix through a tile",
      .kernels = {"kernel void transpose(global const float* in, global float* out, uint width, "
                  "uint height)"},
      .cases = [](Random& random) { return grid_cases(random); },
      .prepare = prepare,
      .sample = {.n = 20, .height = 12},
      .budget =
          Budget{
              {.n = 64, .height = 32, .data = Data::random},
              {{.metric = Metric::sectors,
                .most = 800,
                .solution = 512,
                .hints =
                    {"In one of your two accesses, neighbouring work-items touch cells that lie "
                     "far apart. Which one is it?",
                     "Let the group copy its square into local memory row by row, wait, and write "
                     "it out row by row too. Only the local array is read down its columns."}},
               {.metric = Metric::bank_passes,
                .most = 400,
                .solution = 256,
                .hints = {"Word w of local memory is in bank w % 32. Which banks does one column "
                          "of your tile fall into?",
                          "Rows that are one cell longer spread a column over the banks."}}}},
      .hints = {"Get it right first, with one read and one write. Then ask which of the two has "
                "neighbouring work-items touch cells that lie far apart.",
                "Let the group copy its square into local memory row by row, wait, and write it "
                "out row by row too. Only the local array is read down its columns.",
                "A column of a tile that is 16 wide falls into just two banks. Rows that are one "
                "cell longer spread it out."},
      .benchmark = Benchmark{.size = 4000,
                             .large_size = 5600,
                             .largest_size = 16384,
                             .shape = square,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::transpose
