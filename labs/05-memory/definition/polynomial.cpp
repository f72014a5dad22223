#include "exercise/exercise.hpp"

namespace gpulab::labs::polynomial {

// A case's parameter is the degree.
std::vector<CaseGroup> cases(Random& random) {
  constexpr std::array degrees{3U, 1U, 0U, 20U, 2U, 7U, 4U};
  std::vector<CaseGroup> groups = linear_cases(random, {.large = 200'000});
  for (CaseGroup& group : groups) {
    for (std::size_t index = 0; index < group.cases.size(); ++index) {
      group.cases[index].parameter = degrees.at(index % degrees.size());
    }
  }
  return groups;
}

/// Near enough to 1 in size that no power overflows or vanishes.
float draw_point(Random& random, Data data) {
  if (data == Data::small) {
    return static_cast<float>(random.between(0, 4)) - 2.0F;
  }
  const float size = random.real(0.25F, 2.0F);
  return random.between(0, 1) == 0 ? size : -size;
}

void prepare(Trial& trial) {
  constexpr double roundings_in_pow = 16;
  const Case& shape = trial.shape();
  const uint degree = shape.parameter;
  const auto coefficients = trial.values<float>(degree + 1);
  std::vector<float> points(shape.n);
  std::vector<Estimate> heights;
  for (float& point : points) {
    point = draw_point(trial.random(), shape.data);
    FloatSum sum;
    double power = 1;
    for (const float coefficient : coefficients) {
      sum.add(coefficient * power);
      power *= point;
    }
    heights.push_back(sum.estimate(degree + roundings_in_pow + 1));
  }

  const BufferId y = trial.output<float>(shape.n);
  trial.launch(cover(shape.n, shape.group),
               {trial.input(points), y, shape.n, trial.input(coefficients), degree});
  trial.expect(y, heights);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Evaluate a polynomial from constant memory",
      .kernels = {"kernel void polynomial(global const float* x, global float* y, uint n, "
                  "constant float* coefficients, uint degree)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 6, .group = 8, .parameter = 2},
      .budget = Budget{{.n = 128, .group = 64, .data = Data::random, .parameter = 8},
                       {{.metric = Metric::global_writes,
                         .most = 256,
                         .solution = 128,
                         .hints = {"Build the result in a private variable, and write y[i] only "
                                   "once, at the end."}}}},
      .hints =
          {"A polynomial of degree 2 has three coefficients. What is the index of the last one?",
           "Start with the highest coefficient. Then multiply by x and add the next lower "
           "coefficient, until none is left. An unsigned counter is never below 0, so a loop with "
           "the test >= 0 never ends.",
           "Build the result in a private variable, and write y[i] only once, at the end."},
      .benchmark = Benchmark{.size = 1U << 22U,
                             .large_size = 1U << 24U,
                             .largest_size = 1U << 26U,
                             .shape =
                                 [](uint n) {
                                   return Case{
                                       .n = n, .group = 256, .data = Data::random, .parameter = 8};
                                 }},
  };
}

}  // namespace gpulab::labs::polynomial
