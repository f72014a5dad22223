#include <algorithm>
#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::variable_blur {

/// A case's parameter: how its radii are chosen.
enum Radii : std::uint8_t { scattered, wide, depth_of_field };

uchar radius_in_row(Trial& trial, uint y) {
  const Case& shape = trial.shape();
  if (shape.parameter == depth_of_field) {
    // Sharp across the middle, and ever softer towards the top and the bottom.
    const double from_focus = std::abs(2.0 * (y + 0.5) / shape.height - 1);
    const double widest = std::clamp(std::min(shape.n, shape.height) / 40.0, 3.0, 255.0);
    return static_cast<uchar>(std::lround(widest * std::pow(from_focus, 1.5)));
  }
  if (shape.data == Data::extreme) {
    const uint shift = trial.random().between(0, 5);
    return static_cast<uchar>(trial.random().between(0, 255) >> shift);
  }
  // Modest elsewhere, so that a slow answer still ends and loses only its efficiency points.
  return static_cast<uchar>(shape.parameter == wide ? trial.random().between(6, 10)
                                                    : trial.random().between(0, 4));
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const Image image = trial.image(1);
  std::vector<uint> sums(image.levels.size());
  std::vector<uint> row_sums(sums.size());
  // The sum of the pixels to the left of column x and above row y.
  const auto before = [&](uint x, uint y) {
    return x == 0 || y == 0 ? 0 : sums[(y - 1) * width + x - 1];
  };
  for (uint i = 0; i < sums.size(); ++i) {
    const uint x = i % width;
    const uint y = i / width;
    row_sums[i] = image.levels[i] + (x == 0 ? 0 : row_sums[i - 1]);
    sums[i] = image.levels[i] + before(x, y + 1) + before(x + 1, y) - before(x, y);
  }
  std::vector<uchar> radii;
  std::vector<Estimate> means;
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      const uint radius = radii.emplace_back(radius_in_row(trial, y));
      const uint left = x - std::min(x, radius);
      const uint top = y - std::min(y, radius);
      const uint right = std::min(x + radius + 1, width);
      const uint bottom = std::min(y + radius + 1, height);
      const uint sum =
          before(right, bottom) - before(left, bottom) - before(right, top) + before(left, top);
      means.push_back(pixel_level(static_cast<double>(sum) / ((right - left) * (bottom - top))));
    }
  }

  constexpr uint lines_per_group = 32;
  const BufferId in = trial.input(image.levels, image.layout());
  const BufferId table = trial.output<uint>(sums.size(), image.layout());
  const BufferId out = trial.output<uchar>(sums.size(), image.layout());
  trial.launch("sum_rows", cover(height, lines_per_group), {in, table, width, height});
  trial.suggest(table, row_sums);
  trial.launch("sum_columns", cover(width, lines_per_group), {table, width, height});
  trial.launch("variable_blur", cover_2d(width, height),
               {table, trial.input(radii, image.layout()), out, width, height});
  trial.expect(table, sums);
  trial.expect(out, means);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Blur with any radius at the same cost",
      .kernels = {"kernel void sum_rows(global const uchar* in, global uint* table, uint width, "
                  "uint height)",
                  "kernel void sum_columns(global uint* table, uint width, uint height)",
                  "kernel void variable_blur(global const uint* table, global const uchar* radii, "
                  "global uchar* out, uint width, uint height)"},
      .cases = [](Random& random) { return grid_cases(random, {.large_side = 640}); },
      .prepare = prepare,
      .sample = {.n = 8, .height = 6, .data = Data::random},
      .picture = Case{.parameter = depth_of_field},
      .budget = Budget{{.n = 32, .height = 24, .data = Data::random, .parameter = wide},
                       {{.metric = Metric::global_reads,
                         .most = 16 * 32 * 24,
                         .solution = 4462,
                         .hints = {"Four cells of table give the sum of any window, however large "
                                   "its radius is. The third kernel needs no loop."}}}},
      .hints =
          {"The first two kernels are one loop each, with a running sum in a private variable. In "
           "sum_columns the index grows by width in each iteration.",
           "First cut the window to the picture, with int coordinates. The sum and the number of "
           "pixels both come from the cut window.",
           "A and C are one column left of the window, and A and B are one row above it. Write a "
           "helper function that returns a cell of table, or 0 if the column or the row is -1."},
      .benchmark = Benchmark{.size = 1000,
                             .large_size = 2000,
                             .largest_size = 4000,
                             .shape =
                                 [](uint side) {
                                   return Case{.n = side, .height = side, .data = Data::random};
                                 }},
  };
}

}  // namespace gpulab::labs::variable_blur
