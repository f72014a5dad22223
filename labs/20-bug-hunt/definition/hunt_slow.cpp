#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_slow {

/// Levels from 0 to 1.
std::vector<float> draw_picture(Trial& trial) {
  std::vector<float> picture;
  for (const uchar level : trial.values<uchar>(trial.shape().points())) {
    picture.push_back(static_cast<float>(level) / 256);
  }
  return picture;
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const std::vector<float> base = draw_picture(trial);
  const std::vector<float> top = draw_picture(trial);
  std::vector<Estimate> blend;
  for (std::size_t pixel = 0; pixel < base.size(); ++pixel) {
    const double below = base[pixel];
    const double above = top[pixel];
    blend.push_back({below < 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above),
                     rounding_error(2, 6)});
  }

  const Layout rows{.width = width};
  const BufferId out = trial.output<float>(blend.size(), rows);
  trial.launch(cover_2d(width, height),
               {trial.input(base, rows), trial.input(top, rows), out, width, height});
  trial.expect(out, blend);
}

Exercise define() {
  return {
      .step = 6,
      .title = "Speed up a blend of two pictures",
      .kernels = {"kernel void hunt_slow(global const float* base, global const float* top, global "
                  "float* out, uint width, uint height)"},
      .cases = [](Random& random) { return grid_cases(random, {.large_side = 300}); },
      .prepare = prepare,
      .sample = {.n = 16, .height = 4, .data = Data::random},
      .budget =
          Budget{{.n = 64, .height = 32, .data = Data::random},
                 {{.metric = Metric::sectors,
                   .most = 1100,
                   .solution = 768,
                   .hints = {"Work-items (0, 0) and (1, 0) are neighbours in a warp. Work out "
                             "their pixels. Do those lie side by side in memory?",
                             "Some pixels of a warp are dark and some are light, so the warp runs "
                             "both sides of the if. Count its requests to top and to out.",
                             "Let dimension 0 run along a row. Read both inputs before the if, "
                             "and store the result after it."}}}},
      .hints = {"The kernel was right before you changed it. \"gpulab reset hunt_slow\" brings it "
                "back and keeps your answer beside it.",
                "Change one thing at a time, and check after each change. The number of sectors "
                "must fall, and the outputs must stay right."},
      .benchmark = Benchmark{.size = 2000,
                             .large_size = 4000,
                             .largest_size = 8000,
                             .shape =
                                 [](uint side) {
                                   return Case{.n = side, .height = side, .data = Data::random};
                                 }},
      .planted = Planted::slow,
  };
}

}  // namespace gpulab::labs::hunt_slow
