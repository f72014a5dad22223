#include <cmath>

#include "exercise/exercise.hpp"
#include "formulas.hpp"

namespace gpulab::labs::host_fusion {

/// A value, and the size that its terms would have if none cancelled another.
struct Term {
  explicit Term(double value) : value(value), magnitude(std::abs(value)) {}
  Term(double value, double magnitude) : value(value), magnitude(magnitude) {}

  double value;
  double magnitude;
};

Term operator+(Term a, Term b) { return {a.value + b.value, a.magnitude + b.magnitude}; }
Term operator-(Term a, Term b) { return {a.value - b.value, a.magnitude + b.magnitude}; }
Term operator*(Term a, Term b) { return {a.value * b.value, a.magnitude * b.magnitude}; }

void prepare(Trial& trial) {
  constexpr double most_roundings = 8;
  const uint n = trial.shape().n;
  const uint number = trial.shape().parameter;
  const auto x = trial.values<float>(n);
  const auto y = trial.values<float>(n);
  const auto z = trial.values<float>(n);
  std::vector<Estimate> results(n);
  for (uint i = 0; i < n; ++i) {
    const Term result = formula(number, Term(x[i]), Term(y[i]), Term(z[i]));
    results[i] = {result.value, rounding_error(result.magnitude, most_roundings)};
  }

  const std::vector<BufferId> inputs{trial.input(x), trial.input(y), trial.input(z)};
  const BufferId out = trial.output<float>(n);
  trial.call({number, inputs[0], inputs[1], inputs[2], out});
  trial.expect(out, results);
}

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(300, 400);
  const uint large = random.between(20'000, 30'000) | 1U;
  const auto both = [](uint number, uint n) {
    return std::vector<Case>{{.n = 5, .parameter = number},
                             {.n = n, .data = Data::random, .parameter = number}};
  };
  return {{"a plain sum", both(0, large)},
          {"brackets and repeats", both(1, prime)},
          {"awkward numbers", both(2, 256)}};
}

Exercise define() {
  return {
      .step = 6,
      .title = "Turn a vector expression into one kernel",
      .kernels = {"void host_fusion(const cl::Context& context, const cl::Device& device, const "
                  "Expression& expression, std::vector<float>& out)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 200'000, .data = Data::random, .parameter = 1},
      .budget = Budget{{.n = 1024, .data = Data::random, .parameter = 1},
                       {{.metric = Metric::launches, .most = 1, .solution = 1},
                        {.metric = Metric::builds, .most = 1, .solution = 1},
                        {.metric = Metric::moved_bytes, .most = 20480, .solution = 16384}}},
      .hints =
          {"Write the kernel for 2 * x + y by hand. Which parts of its text depend on the "
           "expression?",
           "Write a recursive function that returns the text of a node. Let it also collect the "
           "vectors and the numbers that it finds. These become the parameters of the kernel.",
           "Put parentheses around every operation. Before you add a vector to your list, check "
           "whether its pointer is already there."},
      .host = HostTask{.arguments = {"formula", "x", "y", "z", "out"},
                       .supplier = "expression_supply.hpp"},
  };
}

}  // namespace gpulab::labs::host_fusion
