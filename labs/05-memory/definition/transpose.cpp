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
      .budget = Budget{{.n = 64, .height = 32, .data = Data::random},
                       {{.metric = Metric::sectors,
                         .most = 800,
                         .solution = 512,
                         .hints = {"In one of your two global accesses, neighbouring work-items "
                                   "touch cells that are far apart. Which one is it?",
                                   "In both global accesses, the local id in dimension 0 must "
                                   "choose the column. Swap the two group ids to find the square "
                                   "of out. Swap the two local ids only when you read the tile."}},
                        {.metric = Metric::bank_passes,
                         .most = 400,
                         .solution = 256,
                         .hints = {"Word w of local memory is in bank w % 32. In which banks are "
                                   "the cells of one column of your tile?",
                                   "Make each row of the tile one cell longer. A column then "
                                   "spreads over many banks."}}}},
      .hints = {"In the direct version, a row of in is width cells long, but a row of out is "
                "height cells long. Check your two indices on the example with 3 by 2 values.",
                "In both global accesses of the tiled version, the local id in dimension 0 must "
                "choose the column. Swap the two group ids to find the square of out.",
                "lx and ly are the local ids. Fill in the gaps:\n"
                "  local float tile[16][___];\n"
                "  if (x < width && y < height) { tile[ly][lx] = in[___]; }\n"
                "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                "  const size_t out_x = get_group_id(___) * 16 + lx;\n"
                "  const size_t out_y = get_group_id(___) * 16 + ly;\n"
                "  if (___) { out[___] = tile[___][___]; }"},
      .benchmark = Benchmark{.size = 4000,
                             .large_size = 5600,
                             .largest_size = 16384,
                             .shape = square,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::transpose
