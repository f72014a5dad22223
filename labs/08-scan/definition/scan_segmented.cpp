#include "exercise/exercise.hpp"

namespace gpulab::labs::scan_segmented {

/// A case's parameter, if it has one, is the length of every segment.
std::vector<uchar> draw_heads(Trial& trial) {
  const Case& shape = trial.shape();
  std::vector<uchar> heads(shape.n);
  // Some cases have short segments, and others have segments that outlast a group.
  const uint longest = shape.data == Data::small     ? 5
                       : shape.data == Data::extreme ? 2
                                                     : shape.group * 3 / 2;
  const auto length = [&] {
    return shape.parameter > 0 ? shape.parameter : trial.random().between(1, longest);
  };
  for (uint i = length() - 1; i < shape.n; i += length()) {
    heads[i] = 1;
  }
  return heads;
}

std::vector<CaseGroup> cases(Random& random) {
  std::vector<CaseGroup> groups = linear_cases(random);
  groups.front().cases.push_back({.n = 16, .group = 16, .parameter = 6});
  groups.front().cases.push_back({.n = 256, .group = 256, .parameter = 300});
  return groups;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint group = trial.shape().group;
  const auto values = trial.values<uint>(n);
  const std::vector<uchar> heads = draw_heads(trial);
  std::vector<uint> sums(n);
  for (uint i = 0; i < n; ++i) {
    sums[i] = values[i] + (heads[i] == 1 || i % group == 0 ? 0 : sums[i - 1]);
  }

  const BufferId out = trial.output<uint>(n);
  const LocalMemory two_halves = local_array<uint>(std::size_t{2} * group);
  trial.launch(cover(n, group),
               {trial.input(values), trial.input(heads), out, n, two_halves, two_halves});
  trial.expect(out, sums);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Scan many segments at once",
      .kernels = {"kernel void scan_segmented(global const uint* in, global const uchar* heads, "
                  "global uint* out, uint n, local uint* sums, local uint* flags)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 8, .group = 8, .parameter = 3},
      .budget =
          Budget{{.n = 256, .group = 256, .data = Data::random, .parameter = 240},
                 {{.metric = Metric::span,
                   .most = 128,
                   .solution = 16,
                   .hints =
                       {"Do not loop back to the head of the segment. Double the distance in each "
                        "round, as in scan_naive, and scan the flags together with the sums."}}}},
      .hints = {"Start from your scan_naive. Wherever it loads, reads or writes a sum, this kernel "
                "does the same with a flag.",
                "A work-item stops adding when its range contains a head. That head may be several "
                "cells to its left, so the flags must change in each round too.",
                "Decide whether to add from the flag that you had before the round. The flags need "
                "the same barriers as the sums."},
      .benchmark =
          Benchmark{.size = 1U << 22U,
                    .large_size = 1U << 24U,
                    .largest_size = 1U << 26U,
                    .shape =
                        [](uint n) {
                          return Case{.n = n, .group = 256, .data = Data::random, .parameter = 240};
                        }},
  };
}

}  // namespace gpulab::labs::scan_segmented
