#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs::compact {

/// The sample has the handout's values, so that its picture answers the handout's question.
constexpr uint handout_example = 1;

/// Mostly one of the values, so that there is a tie. One-signed data are all kept or all dropped.
int draw_threshold(Trial& trial, const std::vector<int>& values) {
  const Data data = trial.shape().data;
  if (data == Data::positive || (data == Data::negative && values.size() <= 8)) {
    return 0;
  }
  // The least of three, so that it is seldom the largest and leaves nothing.
  int threshold = values[trial.random().between(0, trial.shape().n - 1)];
  for (int draw = 0; draw < 2; ++draw) {
    threshold = std::min(threshold, values[trial.random().between(0, trial.shape().n - 1)]);
  }
  return threshold;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const bool is_example = trial.shape().parameter == handout_example;
  const auto values = is_example ? std::vector{7, 2, 3, 9, 5, 1, 0, 4} : trial.values<int>(n);
  const int threshold = is_example ? 3 : draw_threshold(trial, values);
  std::vector<uint> marks;
  std::vector<Estimate> kept;
  for (const int value : values) {
    marks.push_back(value > threshold ? 1 : 0);
    if (value > threshold) {
      kept.push_back({static_cast<double>(value), 0});
    }
  }

  const Range range = cover(n, trial.shape().group);
  const BufferId in = trial.input(values);
  const BufferId flags = trial.output<uint>(n);
  const BufferId places = trial.output<uint>(n);
  const BufferId out = trial.output<int>(n);
  const BufferId count = trial.output<uint>(1);
  trial.launch("mark_kept", range, {in, n, threshold, flags});
  trial.exclusive_scan(flags, places);
  trial.launch("move_kept", range, {in, flags, places, n, out, count});
  trial.expect(flags, marks);
  trial.expect(count, std::vector{static_cast<uint>(kept.size())});
  kept.resize(n, anything);
  trial.expect(out, kept);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Keep some values and close the gaps",
      .kernels =
          {"kernel void mark_kept(global const int* in, uint n, int threshold, global uint* flags)",
           "kernel void move_kept(global const int* in, global const uint* flags, global const "
           "uint* places, uint n, global int* out, global uint* count)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 500'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8, .parameter = handout_example},
      .hints = {"mark_kept is a map, and move_kept is a scatter like permute. mark_kept must write "
                "the zeros too.",
                "A dropped value has the same place as the next kept value. Only one of the two "
                "may store there.",
                "places[n - 1] counts the kept values before the last value. One work-item can "
                "compute count[0] from that and one flag."},
  };
}

}  // namespace gpulab::labs::compact
