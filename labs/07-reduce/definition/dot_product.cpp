#include <algorithm>
#include <cmath>

#include "exercise/exercise.hpp"

namespace gpulab::labs::dot_product {

constexpr uint most_groups = 64;
constexpr uint least_per_item = 4;
/// The accuracy that the exercise asks for. No case gives a work-item more than 32 products, so
/// even a chain along a work-item's share and another along its group stay well within it.
constexpr uint most_roundings = 1024;

std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = linear_cases(random, {.large = 250'000});
  const uint length = random.between(100'000, 120'000);
  groups.back().cases.push_back({.n = length, .group = 128, .data = Data::extreme, .parameter = 1});
  return groups;
}

void prepare(Trial& trial) {
  const Case& shape = trial.shape();
  auto a = trial.values<float>(shape.n);
  auto b = trial.values<float>(shape.n);
  // The parameter asks for 2^24 and then products below 1: a single chain loses all of those.
  if (shape.parameter != 0) {
    std::generate(a.begin(), a.end(), [&] { return trial.random().real(0.8F, 0.99F); });
    std::generate(b.begin(), b.end(), [&] { return trial.random().real(0.8F, 0.99F); });
    a.front() = 4096;
    b.front() = 4096;
  }
  double total = 0;
  double magnitude = 0;
  for (uint i = 0; i < shape.n; ++i) {
    total += double{a[i]} * b[i];
    magnitude += std::abs(double{a[i]} * b[i]);
  }

  const LocalMemory scratch = local_array<float>(shape.group);
  const uint groups = std::min(groups_for(shape.n, least_per_item * shape.group), most_groups);
  BufferId result = trial.output<float>(groups);
  trial.launch(cover(groups * shape.group, shape.group),
               {trial.input(a), trial.input(b), shape.n, result, scratch});
  if (groups > 1) {
    const BufferId partial = std::exchange(result, trial.output<float>(1));
    const BufferId ones = trial.input(std::vector<float>(groups, 1));
    trial.launch(cover(shape.group, shape.group), {partial, ones, groups, result, scratch});
  }
  const double error = rounding_error(magnitude, std::min(shape.n + 2, most_roundings));
  trial.expect(result, std::vector<Estimate>{{total, error}});
}

Exercise define() {
  return {
      .step = 5,
      .title = "Take an accurate dot product",
      .kernels = {"kernel void dot_product(global const float* a, global const float* b, uint n, "
                  "global float* partial, local float* scratch)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 14, .group = 4},
      .hints = {"The first part is your grid_stride loop, with a private sum that starts at 0.0f.",
                "After that loop each work-item has one number, and the rest is your reduce_sum. A "
                "work-item with no products has the sum 0, so you need no other guard.",
                "If only the large cases fail, one sum has become so large that small products no "
                "longer change it. Share the products among all work-items."},
  };
}

}  // namespace gpulab::labs::dot_product
