#include <cmath>

#include "windows.hpp"

namespace gpulab::labs::gaussian_separable {

std::vector<float> bell_curve(int radius) {
  const double sigma = 0.4 * radius + 0.5;
  const auto height_at = [&](int d) { return std::exp(-d * d / (2 * sigma * sigma)); };
  double total = 0;
  for (int d = -radius; d <= radius; ++d) {
    total += height_at(d);
  }
  std::vector<float> weights;
  for (int d = -radius; d <= radius; ++d) {
    weights.push_back(static_cast<float>(height_at(d) / total));
  }
  return weights;
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const auto radius = static_cast<int>(trial.shape().parameter);
  const Image image = trial.image(1);
  const std::vector<float> curve = bell_curve(radius);
  const auto weighted = [&](auto value_at_distance) {
    FloatSum sum;
    for (int d = -radius; d <= radius; ++d) {
      sum.add(double{curve[static_cast<uint>(d + radius)]} * value_at_distance(d));
    }
    return sum.estimate();
  };
  std::vector<Estimate> along_rows;
  std::vector<Estimate> blurred;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      along_rows.push_back(weighted([&](int d) { return image.clamped(x + d, y); }));
    }
  }
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto in_column = [&](int d) {
        const int row = std::clamp(y + d, 0, image.height - 1);
        return along_rows[static_cast<uint>(row * image.width + x)].value;
      };
      blurred.push_back(pixel_level(weighted(in_column).value));
    }
  }

  const BufferId in = trial.input(image.levels, image.layout());
  const BufferId weights = trial.input(curve);
  const BufferId halfway = trial.output<float>(blurred.size(), image.layout());
  const BufferId out = trial.output<uchar>(blurred.size(), image.layout());
  const Range range = cover_2d(width, height);
  trial.launch("blur_rows", range, {in, halfway, width, height, weights, radius});
  trial.launch("blur_columns", range, {halfway, out, width, height, weights, radius});
  trial.suggest(halfway, along_rows);
  trial.expect(out, blurred);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Blur in two passes",
      .kernels = {"kernel void blur_rows(global const uchar* in, global float* halfway, uint "
                  "width, uint height, constant float* weights, int radius)",
                  "kernel void blur_columns(global const float* halfway, global uchar* out, uint "
                  "width, uint height, constant float* weights, int radius)"},
      .cases = [](Random& random) { return window_cases(random, 8); },
      .prepare = prepare,
      .sample = {.n = 8, .height = 6, .data = Data::random, .parameter = 2},
      .picture = Case{.parameter = 8},
      // Twice the 18 reads for each pixel of two plain passes. The square window takes 81.
      .budget = Budget{{.n = 16, .height = 12, .data = Data::random, .parameter = 4},
                       {{.metric = Metric::global_reads,
                         .most = 36 * 16 * 12,
                         .solution = 3456,
                         .hints = {"Each kernel needs one loop, not two. The first kernel moves "
                                   "only along x, and the second only along y."}}}},
      .hints = {"Start from your box_blur, and remove one of its two loops in each kernel.",
                "d runs from -radius to radius, but the first index of weights is 0. One kernel "
                "clamps to the width, and the other to the height.",
                "Keep the sums as floats, and round only when you store to out. Do not divide: the "
                "weights already add up to 1."},
      .benchmark =
          Benchmark{.size = 2000,
                    .large_size = 4000,
                    .largest_size = 8000,
                    .shape =
                        [](uint side) {
                          return Case{
                              .n = side, .height = side, .data = Data::random, .parameter = 3};
                        }},
  };
}

}  // namespace gpulab::labs::gaussian_separable
