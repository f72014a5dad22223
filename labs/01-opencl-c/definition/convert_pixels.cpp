#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::convert_pixels {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  // Odd quarters keep the float arithmetic exact, and make a tie of every fourth level.
  const float gain = static_cast<float>(2 * trial.random().between(2, 5) + 1) / 4;
  const uint darkest = trial.shape().data == Data::small ? 4 : 60;
  const float bias = -static_cast<float>(trial.random().between(darkest / 2, darkest));
  const auto levels = trial.values<uchar>(4 * n);
  std::vector<uchar> adjusted(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double rounded = std::nearbyint(levels[i] * double{gain} + bias);
    adjusted[i] = static_cast<uchar>(std::clamp(rounded, 0.0, 255.0));
  }

  const BufferId in = trial.input(levels, {.lanes = 4});
  const BufferId out = trial.output<uchar>(4 * n, {.lanes = 4});
  trial.launch(cover(n, trial.shape().group), {in, out, gain, bias, n});
  trial.expect(out, adjusted);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Change the contrast of pixels, with rounding and saturation",
      .kernels = {"kernel void convert_pixels(global const uchar4* in, global uchar4* out, float "
                  "gain, float bias, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 200'000}); },
      .prepare = prepare,
      .sample = {.n = 6, .group = 4, .data = Data::random},
      .hints = {"There are three steps: convert the pixel to a float4, do the arithmetic, and "
                "convert the result back.",
                "The last step needs both suffixes. Fill in the gaps:\n"
                "  const float4 levels = ___(in[i]);\n"
                "  out[i] = ___(___);"},
      .benchmark = Benchmark{.size = 1U << 21U, .large_size = 1U << 23U, .largest_size = 1U << 25U},
  };
}

}  // namespace gpulab::labs::convert_pixels
