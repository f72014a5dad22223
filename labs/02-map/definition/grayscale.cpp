#include "exercise/exercise.hpp"

namespace gpulab::labs::grayscale {

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const Image image = trial.image(4);
  std::vector<Estimate> greys(trial.shape().points());
  for (std::size_t pixel = 0; pixel < greys.size(); ++pixel) {
    const uchar* rgba = &image.levels[4 * pixel];
    greys[pixel] = pixel_level(0.299 * rgba[0] + 0.587 * rgba[1] + 0.114 * rgba[2]);
  }

  const BufferId in = trial.input(image.levels, image.layout());
  const BufferId out = trial.output<uchar>(greys.size(), {.width = width});
  trial.launch(cover_2d(width, height), {in, out, width, height});
  trial.expect(out, greys);
}

Case square(uint side) { return {.n = side, .height = side, .data = Data::random}; }

Exercise define() {
  return {
      .step = 2,
      .title = "Turn a colour picture grey",
      .kernels = {"kernel void grayscale(global const uchar4* in, global uchar* out, uint width, "
                  "uint height)"},
      .cases = [](Random& random) { return grid_cases(random); },
      .prepare = prepare,
      .sample = {.n = 6, .height = 4, .data = Data::random},
      .picture = Case{.n = 640, .height = 480, .data = Data::random},
      .hints = {"Use two guards, one for x and one for y. A row of the picture is width pixels "
                "long, even if the launch is wider.",
                "Do all the arithmetic in float, and convert only the finished sum to uchar. Lab "
                "01 has a conversion that rounds to the nearest level."},
      .benchmark =
          Benchmark{.size = 3000, .large_size = 6000, .largest_size = 16384, .shape = square},
  };
}

}  // namespace gpulab::labs::grayscale
