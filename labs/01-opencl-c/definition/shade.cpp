#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::shade {

using Vector = std::array<double, 3>;

// The fast_ built-ins may be 8192 units in the last place off, or 0.001, and two are needed.
constexpr double tolerance = 0.003;

double dot(const Vector& u, const Vector& v) { return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]; }

Vector cross(const Vector& u, const Vector& v) {
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

/// Whole numbers and never 0, so that a cross product in floats is exact.
Vector draw_vector(Random& random, uint reach) {
  Vector vector{};
  for (double& coordinate : vector) {
    const double size = random.between(1, reach);
    coordinate = random.between(0, 1) == 0 ? -size : size;
  }
  return vector;
}

/// Appends a triangle's corners and returns its normal. A sliver's would be at rounding's mercy.
Vector add_triangle(Random& random, Data data, std::vector<float>& corners) {
  const uint reach = data == Data::small ? 4 : 100;
  const double scale = data == Data::extreme ? 1.0 / 1024 : 1;
  const double shift = data == Data::positive ? 500 : data == Data::negative ? -500 : 0;
  const Vector a = draw_vector(random, reach);
  Vector ab{};
  Vector ac{};
  Vector normal{};
  while (dot(normal, normal) <= dot(ab, ab) * dot(ac, ac) / 25) {
    ab = draw_vector(random, reach);
    ac = draw_vector(random, reach);
    normal = cross(ab, ac);
  }
  for (const Vector& edge : {Vector{}, ab, ac}) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      corners.push_back(static_cast<float>((a[axis] + edge[axis]) * scale + shift));
    }
  }
  return normal;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const Vector light = draw_vector(trial.random(), 9);
  std::vector<float> corners;
  std::vector<Estimate> cosines(n);
  for (Estimate& cosine : cosines) {
    const Vector normal = add_triangle(trial.random(), trial.shape().data, corners);
    const double lengths = std::sqrt(dot(normal, normal) * dot(light, light));
    cosine = {std::max(0.0, dot(normal, light) / lengths), tolerance};
  }

  const std::array<float, 4> slots{static_cast<float>(light[0]), static_cast<float>(light[1]),
                                   static_cast<float>(light[2]), 0};
  const BufferId in = trial.input(corners);
  const BufferId brightness = trial.output<float>(n);
  trial.launch(cover(n, trial.shape().group), {in, brightness, slots, n});
  trial.expect(brightness, cosines);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Light the triangles of a mesh",
      .kernels = {"kernel void shade(global const float* corners, global float* brightness, "
                  "float3 light, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 80'000}); },
      .prepare = prepare,
      .sample = {.n = 3, .group = 4},
      .hints = {"The first argument of vload3 counts corners, not floats. How many corners come "
                "before those of triangle i?",
                "A dot product is a cosine only if both vectors have length 1. Neither the normal "
                "nor light has that length at first.",
                "Fill in the gaps:\n"
                "  const float3 a = vload3(___, corners);  // and the same for b and c\n"
                "  const float3 normal = cross(___, ___);\n"
                "  brightness[i] = fmax(dot(___, ___), ___);"},
      .benchmark = Benchmark{.size = 1U << 20U, .large_size = 1U << 22U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::shade
