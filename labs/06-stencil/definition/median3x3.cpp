#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs::median3x3 {

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const Image image = trial.image(1);
  std::vector<uchar> medians;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::array<uchar, 9> window{};
      for (int i = 0; i < 9; ++i) {
        window[static_cast<uint>(i)] = image.clamped(x + i % 3 - 1, y + i / 3 - 1);
      }
      std::nth_element(window.begin(), window.begin() + 4, window.end());
      medians.push_back(window[4]);
    }
  }

  const BufferId out = trial.output<uchar>(medians.size(), image.layout());
  trial.launch(cover_2d(width, height),
               {trial.input(image.levels, image.layout()), out, width, height});
  trial.expect(out, medians);
}

Exercise define() {
  return {
      .step = 5,
      .title = "Remove noise with a median filter",
      .kernels = {"kernel void median3x3(global const uchar* in, global uchar* out, uint width, "
                  "uint height)"},
      .cases = [](Random& random) { return grid_cases(random, {.large_side = 350}); },
      .prepare = prepare,
      .sample = {.n = 20, .height = 12, .data = Data::random},
      .picture = Case{},
      .hints = {"First copy the nine pixels into a private array, with the loops of box_blur.",
                "If x is unsigned, x - 1 is a huge number at the left border. Use int, and clamp "
                "the column and the row separately.",
                "Any simple sort works, such as a bubble sort. The fifth value has the index 4."},
      .benchmark = Benchmark{.size = 2000,
                             .large_size = 4000,
                             .largest_size = 8000,
                             .shape =
                                 [](uint side) {
                                   return Case{.n = side, .height = side, .data = Data::random};
                                 }},
  };
}

}  // namespace gpulab::labs::median3x3
