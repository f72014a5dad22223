#include <cmath>

#include "windows.hpp"

namespace gpulab::labs::bilateral {

/// A Gaussian at the distances 0 to 255. One in several dimensions is a product of these.
using Bell = std::array<double, 256>;

Bell bell(double sigma) {
  Bell heights{};
  for (uint d = 0; d < heights.size(); ++d) {
    heights[d] = std::exp(-0.5 * d * d / (sigma * sigma));
  }
  return heights;
}

std::array<double, 3> filtered(const Image& image, int x, int y, int radius, const Bell& space,
                               const Bell& colour) {
  const auto at = [](const Bell& curve, int d) { return curve[static_cast<uint>(std::abs(d))]; };
  const auto rgb = [&](int column, int row) {
    return std::array<int, 3>{image.clamped(column, row, 0), image.clamped(column, row, 1),
                              image.clamped(column, row, 2)};
  };
  const auto centre = rgb(x, y);
  std::array<double, 3> sums{};
  double total = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const auto other = rgb(x + dx, y + dy);
      const double weight = at(space, dx) * at(space, dy) * at(colour, other[0] - centre[0]) *
                            at(colour, other[1] - centre[1]) * at(colour, other[2] - centre[2]);
      total += weight;
      for (uint channel = 0; channel < 3; ++channel) {
        sums[channel] += weight * other[channel];
      }
    }
  }
  return {sums[0] / total, sums[1] / total, sums[2] / total};
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const auto radius = static_cast<int>(trial.shape().parameter);
  const float sigma_space = 1 + 0.5F * static_cast<float>(radius);
  // Random colours lie far apart, and a narrow bell would leave them as they are.
  const float sigma_colour =
      trial.shape().data == Data::small ? 30 : static_cast<float>(trial.random().between(70, 130));
  const Image image = trial.image(4);
  const Bell space = bell(sigma_space);
  const Bell colour = bell(sigma_colour);
  std::vector<Estimate> levels;
  levels.reserve(image.levels.size());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const double level : filtered(image, x, y, radius, space, colour)) {
        levels.push_back(pixel_level(level));
      }
      levels.push_back({static_cast<double>(image.clamped(x, y, 3)), 0});
    }
  }

  const BufferId out = trial.output<uchar>(levels.size(), image.layout());
  trial.launch(cover_2d(width, height), {trial.input(image.levels, image.layout()), out, width,
                                         height, radius, sigma_space, sigma_colour});
  trial.expect(out, levels);
}

Exercise define() {
  return {
      .step = 6,
      .title = "Smooth a colour image and keep its edges",
      .kernels = {"kernel void bilateral(global const uchar4* in, global uchar4* out, uint width, "
                  "uint height, int radius, float sigma_space, float sigma_colour)"},
      .cases = [](Random& random) { return window_cases(random, 4, 100); },
      .prepare = prepare,
      .sample = {.n = 8, .height = 6, .data = Data::random, .parameter = 1},
      .picture = Case{.parameter = 3},
      .hints = {"Start from the loops of box_blur, and keep two sums: a float3 for weight times "
                "colour, and a float for the weights. Set both to 0 first.",
                "Convert .xyz of each pixel to a float3. Alpha has no part in the distance or in "
                "the sums.",
                "If d is the difference of two colours, dot(d, d) is its squared length. You need "
                "no square root."},
      .benchmark =
          Benchmark{.size = 600,
                    .large_size = 1200,
                    .largest_size = 2400,
                    .shape =
                        [](uint side) {
                          return Case{
                              .n = side, .height = side, .data = Data::random, .parameter = 2};
                        }},
  };
}

}  // namespace gpulab::labs::bilateral
