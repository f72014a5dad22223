#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::mandelbrot {

struct View {
  float left;
  float top;
  float spacing;
};

/// Small data show the whole set. The rest show a part off the axis, where up and down differ.
View view_of(const Case& shape, Random& random) {
  const auto width = static_cast<float>(shape.n);
  const auto height = static_cast<float>(shape.height);
  float real = -0.7F;
  float imaginary = 0;
  float spacing = std::max(3.0F / width, 2.5F / height);
  if (shape.data != Data::small) {
    real = random.real(-0.9F, -0.4F);
    imaginary = random.real(0.3F, 0.6F);
    spacing = random.real(1.0F, 2.0F) / std::max(width, height);
  }
  return {real - spacing * (width - 1) / 2, imaginary + spacing * (height - 1) / 2, spacing};
}

/// Every count that float arithmetic can reach. `drift` bounds the distance of a float orbit from
/// this one: squaring turns a distance d at z into at most (2|z| + d)d, and each step rounds anew.
Estimate possible_counts(double c_real, double c_imaginary, double c_error, uint limit) {
  // Room for the test of |z| itself, even by fast_length.
  constexpr double test_error = 0.003;
  const double c_size = std::abs(c_real) + std::abs(c_imaginary);
  double real = 0;
  double imaginary = 0;
  double drift = 0;
  uint fewest = limit;
  uint most = 0;
  for (; most < limit; ++most) {
    const double size = std::sqrt(real * real + imaginary * imaginary);
    if (size + drift + test_error > 2) {
      fewest = std::min(fewest, most);
    }
    if (size - drift - test_error > 2) {
      break;
    }
    if (drift > 2) {
      most = limit;
      break;
    }
    const double largest_term = (size + drift) * (size + drift) + c_size;
    drift = (2 * size + drift) * drift + rounding_error(largest_term, 6) + c_error;
    const double next_real = real * real - imaginary * imaginary + c_real;
    imaginary = 2 * real * imaginary + c_imaginary;
    real = next_real;
  }
  return {(fewest + most) / 2.0, (most - fewest) / 2.0};
}

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const uint limit = trial.shape().parameter;
  const auto [left, top, spacing] = view_of(trial.shape(), trial.random());
  std::vector<Estimate> expected;
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      const double across = x * double{spacing};
      const double down = y * double{spacing};
      const double c_error = rounding_error(std::abs(left) + across + std::abs(top) + down, 2);
      expected.push_back(possible_counts(left + across, top - down, c_error, limit));
    }
  }

  const BufferId counts = trial.output<uint>(expected.size(), {.width = width});
  trial.launch(cover_2d(width, height), {counts, width, height, left, top, spacing, limit});
  trial.expect(counts, expected);
}

std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = grid_cases(random, {.large_side = 250});
  for (CaseGroup& group : groups) {
    for (Case& shape : group.cases) {
      const bool is_small = volume(cover_2d(shape.n, shape.height).global) <= 1024;
      shape.parameter = is_small ? random.between(6, 12) : random.between(40, 80);
    }
    if (group.name == "extreme values") {
      group.cases.push_back({.n = 3, .height = 2, .parameter = 1});
      group.cases.push_back({.n = 5, .height = 3, .parameter = 1000});
    }
  }
  return groups;
}

Exercise define() {
  return {
      .step = 3,
      .title = "Draw the Mandelbrot set",
      .kernels = {"kernel void mandelbrot(global uint* counts, uint width, uint height, float "
                  "left, float top, float spacing, uint limit)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 16, .height = 12, .parameter = 16},
      .picture = Case{.n = 960, .height = 720, .data = Data::small, .parameter = 48},
      .hints =
          {"x and y are unsigned, and the parts of c can be negative. Compute them as floats, "
           "once, before the loop.",
           "You need no square root: |z| is at most 2 exactly when p * p + q * q is at most 4.",
           "Both new parts of z need both old parts. Fill in the gaps:\n"
           "  while (___ && ___) {\n"
           "    const float new_p = ___;\n"
           "    q = ___;\n"
           "    p = new_p;\n"
           "    ++count;\n"
           "  }"},
      .benchmark =
          Benchmark{.size = 1000,
                    .large_size = 2000,
                    .largest_size = 4000,
                    .shape =
                        [](uint side) {
                          return Case{
                              .n = side, .height = side, .data = Data::random, .parameter = 64};
                        }},
  };
}

}  // namespace gpulab::labs::mandelbrot
