#pragma once

#include "exercise/exercise.hpp"

// What the filters with a square window share. A case's parameter is the window's radius.

namespace gpulab::labs {

/// `grid_cases`, with every radius from 0 to the largest, also on images smaller than the window.
/// The other small images get small windows, so that a student can work them out by hand.
inline std::vector<CaseGroup> window_cases(Random& random, uint largest_radius,
                                           uint most_small_pixels = 512) {
  std::vector<CaseGroup> groups = grid_cases(random, {.large_side = 280});
  uint turn = 0;
  for (CaseGroup& group : groups) {
    for (Case& shape : group.cases) {
      const bool is_small = volume(cover_2d(shape.n, shape.height).global) <= 512 &&
                            shape.points() <= most_small_pixels;
      const std::size_t most_taps = is_small ? 1500 : 2'500'000;
      uint radius = 1 + turn++ % largest_radius;
      while (radius > 1 && shape.points() * (2 * radius + 1) * (2 * radius + 1) > most_taps) {
        --radius;
      }
      shape.parameter = radius;
    }
  }
  const auto window = [](uint width, uint height, Data data, uint radius) {
    return Case{.n = width, .height = height, .data = data, .parameter = radius};
  };
  groups.push_back(
      {"every radius",
       {{.n = 5, .height = 3, .data = Data::random, .parameter = 0},
        // Small, so that a wrong rule at the border shows in a table that a student can read.
        {.n = 4, .height = 3, .data = Data::random, .parameter = 1},
        {.n = 2, .height = 3, .data = Data::random, .parameter = largest_radius},
        window(21, 35, Data::negative, largest_radius)}});
  for (uint radius = 0; radius <= largest_radius; ++radius) {
    groups.back().cases.push_back(window(50 + radius, 37, Data::extreme, radius));
  }
  return groups;
}

/// The same for both blurs, so that their times can be compared.
inline Benchmark box_blur_benchmark() {
  constexpr uint radius = 2;
  return {.size = 2000,
          .large_size = 5000,
          .largest_size = 10000,
          .shape =
              [](uint side) {
                return Case{.n = side, .height = side, .data = Data::random, .parameter = radius};
              },
          .workload =
              [](const Case& shape) {
                const auto pixels = static_cast<double>(shape.points());
                return Workload{2 * pixels, (2 * radius + 1) * (2 * radius + 1) * pixels};
              }};
}

/// The whole of a case for a kernel that takes in, out, width, height and radius.
inline void prepare_box_blur(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const auto radius = static_cast<int>(trial.shape().parameter);
  const Image image = trial.image(1);
  std::vector<Estimate> means;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      int sum = 0;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          sum += image.clamped(x + dx, y + dy);
        }
      }
      means.push_back(pixel_level(sum / ((2.0 * radius + 1) * (2.0 * radius + 1))));
    }
  }

  const BufferId out = trial.output<uchar>(means.size(), image.layout());
  trial.launch(cover_2d(width, height),
               {trial.input(image.levels, image.layout()), out, width, height, radius});
  trial.expect(out, means);
}

}  // namespace gpulab::labs
