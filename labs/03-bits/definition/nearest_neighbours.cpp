#include <algorithm>

#include "bit_strings.hpp"

namespace gpulab::labs::nearest_neighbours {

// A case's n counts the queries, its height the strings, and its parameter is k.
std::vector<CaseGroup> cases(Random& random) {
  const auto search = [](uint queries, uint group, uint strings, uint k, Data data) {
    return Case{.n = queries, .height = strings, .group = group, .data = data, .parameter = k};
  };
  const uint prime = random.prime_near(17, 29);
  const uint large = random.between(0, 500);
  return {
      {"one group",
       {search(2, 2, 3, 1, Data::small), search(4, 4, 6, 2, Data::random),
        search(8, 8, prime, 8, Data::random), search(256, 256, 90, 5, Data::random)}},
      {"many groups",
       {search(6, 2, 5, 3, Data::random), search(48, 16, 9, 4, Data::random),
        search(640, 128, 300, 7, Data::random)}},
      {"ragged sizes",
       {search(1, 4, 1, 1, Data::small), search(5, 4, 2, 2, Data::random),
        search(prime, 32, 11, 6, Data::random), search(3, 64, 70, 3, Data::random),
        search(257, 256, 263, 8, Data::random)}},
      {"ties and extremes",
       {search(3, 4, 7, 4, Data::repeated), search(2, 2, 8, 8, Data::extreme),
        search(7, 8, prime, 5, Data::small), search(5, 8, 40, 8, Data::repeated),
        search(70, 64, 500, 8, Data::extreme)}},
      {"large",
       {search(2001 + large, 64, 211, 4, Data::random),
        search(11, 8, 90'000 + large, 8, Data::random)}},
  };
}

void prepare(Trial& trial) {
  const uint query_count = trial.shape().n;
  const uint string_count = trial.shape().height;
  const uint k = trial.shape().parameter;
  const auto queries = trial.values<uint>(query_count * words_per_string);
  auto strings = trial.values<uint>(string_count * words_per_string);
  if (trial.shape().data == Data::extreme) {
    plant_extreme_distances(queries, strings);
  }
  std::vector<uint> expected;
  std::vector<std::pair<uint, uint>> ranking(string_count);
  for (uint query = 0; query < query_count; ++query) {
    for (uint index = 0; index < string_count; ++index) {
      ranking[index] = {hamming_distance(queries, query, strings, index), index};
    }
    std::partial_sort(ranking.begin(), ranking.begin() + k, ranking.end());
    for (uint rank = 0; rank < k; ++rank) {
      expected.push_back(ranking[rank].second);
    }
  }

  const Layout vectors{.lanes = words_per_string};
  const BufferId nearest = trial.output<uint>(expected.size(), {.width = k});
  trial.launch(cover(query_count, trial.shape().group),
               {trial.input(queries, vectors), query_count, trial.input(strings, vectors),
                string_count, k, nearest});
  trial.expect(nearest, expected);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Find the k nearest strings for many queries",
      .kernels = {"kernel void nearest_neighbours(global const uint4* queries, uint query_count, "
                  "global const uint4* strings, uint string_count, uint k, global uint* nearest)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 4, .height = 6, .group = 4, .data = Data::random, .parameter = 2},
      .hints = {"Solve k = 1 first. Loop over the strings, and remember the smallest distance and "
                "its index. With which comparison, < or <=, does the earlier string win a tie?",
                "For a larger k, keep two private arrays of 8 cells, for distances and for "
                "indices. At the start, fill them with a distance that no string can have. 128 is "
                "a possible distance.",
                "Insert a new string as an insertion sort does. Fill in the gaps:\n"
                "  if (distance < best_distances[k - 1]) {\n"
                "    uint place = k - 1;\n"
                "    while (place > 0 && ___) {\n"
                "      // Copy the entry at place - 1 to place, in both arrays.\n"
                "      --place;\n"
                "    }\n"
                "    ___\n"
                "  }"},
      .benchmark = Benchmark{
          .size = 1U << 15U,
          .large_size = 1U << 18U,
          .largest_size = 1U << 20U,
          .shape =
              [](uint n) {
                return Case{
                    .n = n, .height = 256, .group = 64, .data = Data::random, .parameter = 4};
              },
          .workload =
              [](const Case& shape) {
                return Workload{32.0 * shape.n, 4.0 * static_cast<double>(shape.points()),
                                Arithmetic::popcount};
              }},
  };
}

}  // namespace gpulab::labs::nearest_neighbours
