#include <cmath>
#include <numbers>

#include "exercise/exercise.hpp"

namespace gpulab::labs::rotate_image {

constexpr int channels = 4;
constexpr std::array<uchar, channels> background{0, 0, 0, 255};

// A case's parameter is the angle in degrees.
std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = grid_cases(random, {.large_side = 400});
  uint quadrant = 0;
  for (CaseGroup& group : groups) {
    for (Case& shape : group.cases) {
      shape.parameter = 90 * (quadrant++ % 4) + random.between(10, 80);
    }
  }
  // Width and height are both odd or both even, so that no source point lies on a pixel's edge.
  for (const uint angle : {0U, 90U, 180U}) {
    groups.front().cases.push_back({.n = 4, .height = 2, .parameter = angle});
    groups.front().cases.push_back({.n = 3, .height = 5, .parameter = angle});
  }
  return groups;
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const double angle = trial.shape().parameter * std::numbers::pi / 180;
  const auto cosine = static_cast<float>(std::cos(angle));
  const auto sine = static_cast<float>(std::sin(angle));
  const Image image = trial.image(channels);
  // So near a pixel's edge, rounding decides which pixel is the source.
  const auto in_doubt = [margin = rounding_error(width + height, 8)](double coordinate) {
    return std::abs(coordinate - std::round(coordinate)) <= margin;
  };
  std::vector<Estimate> rotated;
  rotated.reserve(image.levels.size());
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      const double dx = x + 0.5 - width / 2.0;
      const double dy = y + 0.5 - height / 2.0;
      const double u = width / 2.0 + cosine * dx - sine * dy;
      const double v = height / 2.0 + sine * dx + cosine * dy;
      const bool inside = u >= 0 && u < width && v >= 0 && v < height;
      const bool doubtful = in_doubt(u) || in_doubt(v);
      for (int channel = 0; channel < channels; ++channel) {
        const uchar level = inside
                                ? image.clamped(static_cast<int>(u), static_cast<int>(v), channel)
                                : background[static_cast<uint>(channel)];
        rotated.push_back(doubtful ? anything : Estimate{static_cast<double>(level), 0});
      }
    }
  }

  const BufferId out = trial.output<uchar>(rotated.size(), image.layout());
  trial.launch(cover_2d(width, height),
               {trial.input(image.levels, image.layout()), out, width, height, cosine, sine});
  trial.expect(out, rotated);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Rotate a picture by gathering its pixels",
      .kernels = {"kernel void rotate_image(global const uchar4* in, global uchar4* out, uint "
                  "width, uint height, float cosine, float sine)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 14, .height = 10, .data = Data::random, .parameter = 25},
      .picture = Case{.parameter = 25},
      .hints = {"Your ids are a pixel of out. Compute u and v for it, and test them before you "
                "read from in.",
                "Convert x, y, width and height to float before you use them in the formulas. An "
                "unsigned difference can never be negative.",
                "u = -0.4 is outside the picture, but (int)u is 0, which is inside. Call floor "
                "first, and then test all four sides."},
      .benchmark =
          Benchmark{.size = 1500,
                    .large_size = 3000,
                    .largest_size = 6000,
                    .shape =
                        [](uint side) {
                          return Case{
                              .n = side, .height = side, .data = Data::random, .parameter = 25};
                        }},
  };
}

}  // namespace gpulab::labs::rotate_image
