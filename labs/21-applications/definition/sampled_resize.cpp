#include "exercise/exercise.hpp"

namespace gpulab::labs::sampled_resize {

/// A case's parameter is an index into `resizings`.
struct Resizing {
  double across;
  double down;
  bool is_linear = true;
  bool repeats = false;
};

constexpr std::array<Resizing, 7> resizings{{{.across = 2, .down = 2},
                                             {.across = 1.5, .down = 2.6},
                                             {.across = 0.7, .down = 1.3},
                                             {.across = 1.2, .down = 0.45},
                                             {.across = 3, .down = 2, .is_linear = false},
                                             {.across = 0.6, .down = 1.7, .is_linear = false},
                                             {.across = 2.5, .down = 2, .repeats = true}}};

std::vector<CaseGroup> cases(Random& random) {
  const auto resize = [](uint width, uint height, uint resizing, Data data = Data::random) {
    return Case{.n = width, .height = height, .data = data, .parameter = resizing};
  };
  const uint prime = random.prime_near(19, 29);
  const uint large = random.between(0, 30);
  return {
      {"one group", {resize(1, 1, 0), resize(2, 1, 0), resize(3, 2, 1), resize(8, 7, 0)}},
      {"many groups", {resize(16, 8, 0), resize(8, 24, 0), resize(40, 71, 3)}},
      {"ragged sizes",
       {resize(1, 9, 0), resize(prime, 5, 2), resize(15, 33, 3), resize(37, prime, 1),
        resize(21, 14, 2, Data::extreme), resize(9, 20, 1, Data::repeated)}},
      {"other samplers",
       {resize(2, 3, 4), resize(2, 1, 6), resize(prime, 11, 5), resize(13, prime, 6)}},
      {"large", {resize(240 + large, 171 + large, 2)}},
  };
}

/// A pixel that may lie beyond the border, as the sampler sees it.
double level_at(const Image& image, const Resizing& resizing, int x, int y, int channel) {
  return resizing.repeats ? image.clamped((x + image.width) % image.width,
                                          (y + image.height) % image.height, channel)
                          : image.clamped(x, y, channel);
}

/// `x` and `y` count pixels of the image from its corner.
Estimate sampled(const Image& image, const Resizing& resizing, double x, double y, int channel) {
  if (!resizing.is_linear) {
    // On the line between two pixels, a rounding decides which is the nearest.
    const auto is_on_line = [](double place) { return std::abs(place - std::round(place)) < 0.01; };
    return is_on_line(x) || is_on_line(y)
               ? anything
               : pixel_level(image.clamped(static_cast<int>(x), static_cast<int>(y), channel));
  }
  const double left = std::floor(x - 0.5);
  const double top = std::floor(y - 0.5);
  const auto corner = [&](int across, int down) {
    return level_at(image, resizing, static_cast<int>(left) + across, static_cast<int>(top) + down,
                    channel);
  };
  const std::array corners{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)};
  const double upper = std::lerp(corners[0], corners[1], x - 0.5 - left);
  const double lower = std::lerp(corners[2], corners[3], x - 0.5 - left);
  Estimate level = pixel_level(std::lerp(upper, lower, y - 0.5 - top));
  // OpenCL sets no bound here. A GPU keeps about 8 bits of each weight, so its error grows with
  // the contrast. This allows for twice that error along each axis.
  const auto [darkest, lightest] = std::ranges::minmax(corners);
  level.error += std::round((lightest - darkest) / 64);
  return level;
}

void prepare(Trial& trial) {
  const Resizing& resizing = resizings.at(trial.shape().parameter);
  const Image image = trial.image(4);
  const auto width = static_cast<uint>(std::ceil(image.width * resizing.across));
  const auto height = static_cast<uint>(std::ceil(image.height * resizing.down));
  std::vector<Estimate> levels;
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      for (int channel = 0; channel < image.channels; ++channel) {
        levels.push_back(sampled(image, resizing, (x + 0.5) / width * image.width,
                                 (y + 0.5) / height * image.height, channel));
      }
    }
  }

  const Sampler sampler{Sampler::normalised |
                        (resizing.repeats ? Sampler::repeat : Sampler::clamp_to_edge) |
                        (resizing.is_linear ? Sampler::linear : Sampler::nearest)};
  const BufferId in = trial.input_image(image);
  const BufferId out = trial.output_image(width, height, image.channels);
  trial.launch(cover_2d(width, height), {in, sampler, out});
  trial.expect(out, levels);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Resize an image with a sampler",
      .kernels = {"kernel void sampled_resize(read_only image2d_t in, sampler_t sampler, "
                  "write_only image2d_t out)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 4, .height = 3, .data = Data::random},
      .picture = Case{},
      .hints = {"You never need the size of in. A normalised coordinate means the same place in "
                "both images, whatever their sizes.",
                "Try an out that is 1 pixel wide. Its one pixel must read at 0.5. If your formula "
                "gives 0, it uses the corner of the pixel, or it divides two integers.",
                "There are four steps: leave if your pixel is outside out; turn its centre into a "
                "float2 between 0 and 1; read in there; write the colour at your pixel."},
  };
}

}  // namespace gpulab::labs::sampled_resize
