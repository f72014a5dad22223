#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::heat3d {

// A case's parameter is its number of time steps.
std::vector<CaseGroup> cases(Random& random) {
  const auto block = [](uint width, uint height, uint depth, uint steps, Data data) {
    return Case{.n = width, .height = height, .depth = depth, .data = data, .parameter = steps};
  };
  const uint prime = random.prime_near(11, 17);
  const uint large = random.between(0, 5) * 2;
  return {
      {"thin blocks",
       {block(1, 1, 1, 1, Data::positive), block(3, 4, 2, 1, Data::small),
        block(1, 5, 3, 1, Data::random), block(5, 1, 4, 1, Data::random),
        block(4, 3, 5, 1, Data::small), block(3, 5, 4, 1, Data::random)}},
      {"whole groups",
       {block(16, 8, 4, 1, Data::random), block(8, 4, 6, 1, Data::small),
        block(24, 12, 10, 1, Data::random)}},
      {"ragged sizes",
       {block(9, 5, 3, 1, Data::random), block(prime, 6, 5, 1, Data::positive),
        block(7, 9, prime, 1, Data::extreme), block(19, 23, prime, 1, Data::negative)}},
      {"many steps",
       {block(6, 5, 4, 2, Data::random), block(10, 7, 5, 3, Data::positive),
        block(13, 9, 11, 20, Data::random), block(12, 15, 7, 7, Data::repeated)}},
      {"large", {block(53 + large, 41 + large, 31 + large, 2, Data::random)}},
  };
}

/// Each new value is a mean of old ones, so it inherits the same mean of their errors.
Estimate stepped(const std::vector<Estimate>& old, uint cell, const Case& shape, double rate) {
  const Estimate centre = old[cell];
  Estimate next{(1 - 6 * rate) * centre.value, (1 - 6 * rate) * centre.error};
  double magnitude = (1 + 6 * rate) * std::abs(centre.value);
  for (const uint stride : {1U, shape.n, shape.n * shape.height}) {
    for (const Estimate& neighbour : {old[cell - stride], old[cell + stride]}) {
      next.value += rate * neighbour.value;
      next.error += rate * neighbour.error;
      magnitude += rate * std::abs(neighbour.value);
    }
  }
  constexpr double most_operations = 20;
  next.error += rounding_error(magnitude, most_operations);
  return next;
}

void prepare(Trial& trial) {
  const Case& shape = trial.shape();
  const float rate = static_cast<float>(trial.random().between(3, 10)) / 64;
  const auto start = trial.values<float>(shape.points());
  std::vector<Estimate> field;
  field.reserve(start.size());
  for (const float temperature : start) {
    field.push_back({temperature, 0});
  }

  BufferId in = trial.updated(start, {.width = shape.n});
  BufferId out = trial.output<float>(start.size(), {.width = shape.n});
  for (uint step = 0; step < shape.parameter; ++step) {
    const std::vector<Estimate> old = field;
    for (uint z = 1; z + 1 < shape.depth; ++z) {
      for (uint y = 1; y + 1 < shape.height; ++y) {
        for (uint x = 1; x + 1 < shape.n; ++x) {
          const uint cell = (z * shape.height + y) * shape.n + x;
          field[cell] = stepped(old, cell, shape, rate);
        }
      }
    }
    trial.launch(cover_3d({shape.n, shape.height, shape.depth}, {8, 4, 2}),
                 {in, out, shape.n, shape.height, shape.depth, rate});
    std::swap(in, out);
  }
  trial.expect(in, field);
}

Exercise define() {
  return {
      .step = 7,
      .title = "Let heat spread through a block",
      .kernels = {"kernel void heat3d(global const float* in, global float* out, uint width, "
                  "uint height, uint depth, float rate)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 5, .height = 4, .depth = 3, .parameter = 2},
      .hints = {"There are three kinds of work-item: outside the block, on its surface, and inside "
                "it. Two of these kinds write to out.",
                "Neighbours along x are 1 cell apart in memory. How far apart are neighbours along "
                "y, and along z?",
                "out does not start as a copy of in. If you do not write a surface cell, its value "
                "is missing in the next step."},
      .benchmark = Benchmark{.size = 128,
                             .large_size = 256,
                             .largest_size = 400,
                             .shape =
                                 [](uint side) {
                                   return Case{.n = side,
                                               .height = side,
                                               .depth = side,
                                               .data = Data::random,
                                               .parameter = 1};
                                 }},
  };
}

}  // namespace gpulab::labs::heat3d
