#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::nbody {

constexpr uint lanes = 4;

std::vector<CaseGroup> cases(Random& random) {
  const auto bodies = [](uint n, uint group, Data data) {
    return Case{.n = n, .group = group, .data = data};
  };
  const uint small_prime = random.prime_near(17, 23);
  const uint big_prime = random.prime_near(130, 190);
  const uint large = random.between(300, 350) * 2 + 1;
  return {
      {"one group",
       {bodies(2, 2, Data::positive), bodies(4, 4, Data::small), bodies(16, 16, Data::random),
        bodies(256, 256, Data::random)}},
      {"many groups",
       {bodies(8, 4, Data::small), bodies(10, 2, Data::random), bodies(24, 8, Data::random),
        bodies(192, 64, Data::random)}},
      {"ragged sizes",
       {bodies(1, 4, Data::small), bodies(3, 4, Data::small), bodies(5, 4, Data::small),
        bodies(3, 64, Data::random), bodies(small_prime, 8, Data::random),
        bodies(big_prime, 128, Data::random)}},
      {"extreme values",
       {bodies(11, 8, Data::extreme), bodies(13, 4, Data::repeated), bodies(6, 8, Data::negative),
        bodies(70, 32, Data::extreme), bodies(90, 16, Data::repeated)}},
      {"large", {bodies(large, 256, Data::random)}},
  };
}

/// Repeated data put many bodies on one spot. Extreme data have stars, dust and massless bodies.
std::vector<float> draw_bodies(Trial& trial) {
  constexpr std::array extreme_masses{0.0F, 1e-3F, 1.0F, 1e6F};
  const Case& shape = trial.shape();
  Random& random = trial.random();
  auto bodies = trial.values<float>(std::size_t{shape.n} * lanes);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const bool is_mass = index % lanes == lanes - 1;
    if (shape.data == Data::extreme) {
      bodies[index] = is_mass ? extreme_masses.at(random.between(0, 3)) : random.real(-1e3F, 1e3F);
    } else if (is_mass) {
      bodies[index] = static_cast<float>(random.between(1, 9));
    }
  }
  return bodies;
}

void prepare(Trial& trial) {
  // Room for the squared distance, and for taking its power by pow, sqrt, rsqrt or division.
  constexpr double roundings_per_pull = 64;
  const Case& shape = trial.shape();
  const std::vector<float> bodies = draw_bodies(trial);
  const float softening = static_cast<float>(trial.random().between(1, 16)) / 4;
  std::vector<Estimate> expected;
  for (std::size_t self = 0; self < bodies.size(); self += lanes) {
    std::array<FloatSum, 3> sums;
    for (std::size_t other = 0; other < bodies.size(); other += lanes) {
      const double x = double{bodies[other]} - bodies[self];
      const double y = double{bodies[other + 1]} - bodies[self + 1];
      const double z = double{bodies[other + 2]} - bodies[self + 2];
      const double squared = x * x + y * y + z * z + softening;
      const double strength = bodies[other + 3] / (squared * std::sqrt(squared));
      sums[0].add(strength * x);
      sums[1].add(strength * y);
      sums[2].add(strength * z);
    }
    for (const FloatSum& sum : sums) {
      expected.push_back(sum.estimate(roundings_per_pull));
    }
    expected.push_back({0, 0});
  }

  const BufferId accelerations = trial.output<float>(bodies.size(), {.lanes = lanes});
  trial.launch(cover(shape.n, shape.group),
               {trial.input(bodies, {.lanes = lanes}), accelerations, shape.n, softening,
                local_array<float>(std::size_t{shape.group} * lanes)});
  trial.expect(accelerations, expected);
}

/// A pull takes 3 differences, 6 operations for the distance, 4 for the strength and 6 to add it.
Workload workload(const Case& shape) {
  return {2.0 * shape.n * lanes * sizeof(float), 19.0 * shape.n * shape.n, Arithmetic::floating};
}

Exercise define() {
  return {
      .step = 5,
      .title = "Add up the gravity between all bodies",
      .kernels = {"kernel void nbody(global const float4* bodies, global float4* accelerations, "
                  "uint n, float softening, local float4* tile)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 6, .group = 4},
      .budget = Budget{{.n = 64, .group = 32, .data = Data::random},
                       {{.metric = Metric::global_reads,
                         .most = 2304,
                         .solution = 704,
                         .hints = {"All work-items of a group read the same bodies. How can the "
                                   "group read each body only once?",
                                   "Take as many bodies at a time as the group has work-items. "
                                   "Each work-item copies one of them to the tile, and then every "
                                   "work-item uses all of them."}}}},
      .hints = {"First write it without the tile, with one loop over all bodies. Compute d from "
                ".xyz only, so that the mass does not get into the distance.",
                "Take as many bodies at a time as the group has work-items. The last tile may not "
                "be full, and work-items beyond n must also reach the barriers.",
                "Here item is the local id, and size is the size of the group. Fill in the gaps:\n"
                "  for (uint start = 0; start < n; start += size) {\n"
                "    if (___) { tile[item] = bodies[___]; }\n"
                "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                "    for (uint j = 0; j < ___; ++j) { sum += ___; }\n"
                "    ___\n"
                "  }"},
      .benchmark = Benchmark{.size = 1U << 12U,
                             .large_size = 1U << 14U,
                             .largest_size = 1U << 16U,
                             .workload = workload},
  };
}

}  // namespace gpulab::labs::nbody
