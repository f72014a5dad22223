#include <algorithm>

#include "exercise/exercise.hpp"

namespace gpulab::labs::async_tile {

std::vector<CaseGroup> cases(Random& random) { return linear_cases(random, {.large = 50'000}); }

void prepare(Trial& trial) {
  const Case& shape = trial.shape();
  const auto values = trial.values<uint>(shape.n);
  std::vector<uint> ranks;
  for (uint first = 0; first < shape.n; first += shape.group) {
    const uint end = std::min(first + shape.group, shape.n);
    std::vector<uint> sorted(values.begin() + first, values.begin() + end);
    std::sort(sorted.begin(), sorted.end());
    for (uint i = first; i < end; ++i) {
      const auto place = std::lower_bound(sorted.begin(), sorted.end(), values[i]);
      ranks.push_back(static_cast<uint>(place - sorted.begin()));
    }
  }

  const BufferId out = trial.output<uint>(shape.n);
  trial.launch(cover(shape.n, shape.group),
               {trial.input(values), out, shape.n, local_array<uint>(shape.group)});
  trial.expect(out, ranks);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Fetch a tile with an async copy",
      .kernels = {"kernel void async_tile(global const uint* in, global uint* ranks, uint n, "
                  "local uint* tile)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 7, .group = 4},
      .budget = Budget{{.n = 64, .group = 32, .data = Data::random},
                       {{.metric = Metric::global_reads,
                         .most = 192,
                         .solution = 64,
                         .hints = {"After the copy, the tile has all values that your group needs, "
                                   "including your own. Read nothing else from global memory."}}}},
      .forbidden = {"barrier"},
      .hints =
          {"Compute where the block of your group starts, and how long it is. Use only values that "
           "are the same for the whole group, so do not use the global id.",
           "The guard comes after the wait, because work-items beyond n must also make both calls.",
           "Fill in the gaps:\n"
           "  event_t copied = async_work_group_copy(tile, in + ___, ___, 0);\n"
           "  wait_group_events(1, &copied);\n"
           "  if (i < n) {\n"
           "    // Count the copied cells that are smaller than tile[___].\n"
           "  }"},
      .benchmark = Benchmark{.size = 1U << 20U, .large_size = 1U << 22U, .largest_size = 1U << 24U},
  };
}

}  // namespace gpulab::labs::async_tile
