#include <algorithm>
#include <numeric>

#include "exercise/exercise.hpp"

namespace gpulab::labs::map_reduce {

// A case's parameter is the number of keys.
std::vector<CaseGroup> cases(Random& random) {
  constexpr std::array key_counts{2U, 3U, 1U, 5U, 2U};
  std::vector<CaseGroup> groups = linear_cases(random, {.large = 200'000});
  for (CaseGroup& group : groups) {
    for (std::size_t index = 0; index < group.cases.size(); ++index) {
      Case& shape = group.cases[index];
      shape.parameter = shape.n > 1000 ? random.between(30, 300) : key_counts.at(index % 5);
    }
  }
  return groups;
}

/// The shuffle, on the reference's own pairs, so that each kernel is marked by itself.
void launch_reduce(Trial& trial, const std::vector<std::vector<uint>>& values_by_key) {
  std::vector<uint> values;
  std::vector<uint> starts{0};
  std::vector<uint> sums;
  for (const std::vector<uint>& run : values_by_key) {
    values.insert(values.end(), run.begin(), run.end());
    starts.push_back(static_cast<uint>(values.size()));
    sums.push_back(std::accumulate(run.begin(), run.end(), 0U));
  }
  const uint group = trial.shape().group;
  const BufferId totals = trial.output<uint>(sums.size());
  trial.launch("reduce_keys", cover(trial.shape().parameter * group, group),
               {trial.input(values), trial.input(starts), totals, local_array<uint>(group)});
  trial.expect(totals, sums);
}

void prepare(Trial& trial) {
  constexpr Layout two_lanes{.lanes = 2};
  const Case& shape = trial.shape();
  const uint keys = shape.parameter;
  const uint products = keys + 3;
  auto catalogue = trial.values<uint>(std::size_t{products} * 2);
  for (uint product = 0; product < products; ++product) {
    catalogue[2 * product] = trial.random().between(0, keys - 1);
  }

  auto sales = trial.values<uint>(std::size_t{shape.n} * 2);
  std::vector<uint> emitted;
  std::vector<std::vector<uint>> values_by_key(keys);
  for (uint i = 0; i < shape.n; ++i) {
    // The last product sells as often as all the others together, so the runs are uneven.
    const uint product = std::min(trial.random().between(0, 2 * products - 3), products - 1);
    sales[2 * i] = product;
    const uint key = catalogue[2 * product];
    const uint value = sales[2 * i + 1] * catalogue[2 * product + 1];
    emitted.insert(emitted.end(), {key, value});
    values_by_key[key].push_back(value);
  }

  const BufferId pairs = trial.output<uint>(emitted.size(), two_lanes);
  trial.launch("map_sales", cover(shape.n, shape.group),
               {trial.input(sales, two_lanes), shape.n, trial.input(catalogue, two_lanes), pairs});
  trial.expect(pairs, emitted);
  launch_reduce(trial, values_by_key);
}

Exercise define() {
  return {
      .step = 6,
      .title = "Total sales by department with MapReduce",
      .kernels = {"kernel void map_sales(global const uint2* sales, uint n, "
                  "global const uint2* catalogue, global uint2* pairs)",
                  "kernel void reduce_keys(global const uint* values, global const uint* starts, "
                  "global uint* totals, local uint* scratch)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 12, .group = 4, .parameter = 3},
      .budget =
          Budget{
              {.n = 512, .group = 64, .data = Data::random, .parameter = 2},
              {{.metric = Metric::span,
                .most = 128,
                .solution = 27,
                .hints =
                    {"A key may have many more values than a group has work-items. Let each "
                     "work-item add up its own share first. Then add those sums with a tree."}}}},
      .hints =
          {"map_sales needs no local memory. sales[i].x is an index into catalogue.",
           "In reduce_keys the key is the group id. Let each work-item add up a share of that "
           "key's values in a private variable. Then use the tree of reduce_sum.",
           "Do not put a barrier in this loop, because its length differs between work-items:\n"
           "  for (uint i = starts[key] + ___; i < ___; i += ___) {\n"
           "    sum += values[i];\n"
           "  }"},
  };
}

}  // namespace gpulab::labs::map_reduce
