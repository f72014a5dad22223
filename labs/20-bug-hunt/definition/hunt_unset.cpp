#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_unset {

constexpr uint most_entries = 48;

/// A case's parameter is the number of entries in the table.
std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = linear_cases(random, {.large = 50'000});
  constexpr std::array long_tables{most_entries, 7U, 33U, 1U, 16U};
  std::size_t turn = 0;
  for (CaseGroup& group : groups) {
    for (Case& shape : group.cases) {
      shape.parameter = shape.n <= 8 ? 3 : long_tables.at(turn++ % long_tables.size());
    }
  }
  return groups;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint entries = trial.shape().parameter;
  const auto table = trial.values<float>(entries);
  // Quarters are exact in a float, and often fall on an entry. The last place is the last entry.
  const uint last_quarter = 4 * (entries - 1);
  std::vector<float> places;
  std::vector<Estimate> values;
  for (uint i = 0; i < n; ++i) {
    const uint quarter = i + 1 == n ? last_quarter : trial.random().between(0, last_quarter);
    const double low = table[quarter / 4];
    const double high = table[(quarter + 3) / 4];
    const double next = table[std::min(quarter / 4 + 1, entries - 1)];
    const double before = table[std::max(quarter / 4, 1U) - 1];
    places.push_back(static_cast<float>(quarter) / 4);
    // An answer may reach an entry from either side, and rounds by the size of that neighbour.
    values.push_back({std::lerp(low, high, quarter % 4 / 4.0),
                      rounding_error(std::abs(before) + std::abs(low) + std::abs(next), 4)});
  }

  const BufferId out = trial.output<float>(n);
  trial.launch(cover(n, trial.shape().group),
               {trial.input(table), entries, trial.input(places), out, n});
  trial.expect(out, values);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Repair a look-up in a table",
      .kernels = {"kernel void hunt_unset(global const float* table, uint entries, global const "
                  "float* places, global float* out, uint n)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 4, .group = 4, .parameter = 3},
      .hints = {"With 3 entries, which cells of copy get a value? Which cells does a work-item "
                "read when its place is exactly 2?",
                "The weight of the unset cell is 0. But that cell may hold NaN, and 0 times NaN "
                "is NaN.",
                "Either never read the cell after the last entry, or give it a value before the "
                "barrier. Remember that the table may have only one entry."},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_unset
