#include <algorithm>
#include <bit>

#include "speed_cases.hpp"

namespace gpulab::labs::fast_neighbours {

constexpr std::size_t words = 4;

/// A case's n is the number of queries, and its height that of strings.
constexpr Case among(uint strings, Case queries) {
  queries.height = strings;
  return queries;
}

std::vector<CaseGroup> cases(Random& random) {
  const uint few = random.prime_near(35, 45);
  const uint many = random.prime_near(520, 600);
  const uint large = random.prime_near(1100, 1300);
  return {
      {"small on a GPU",
       {among(1, case_on(gpu_of(1), 1)), among(7, case_on(gpu_of(2), 3)),
        among(few, case_on(gpu_of(3), 9, Data::repeated))}},
      {"small on a CPU",
       {among(1, case_on(cpu_of(1), 1)), among(7, case_on(cpu_of(2), 3)),
        among(few, case_on(cpu_of(3), 9, Data::repeated))}},
      {"many tiles on a GPU",
       {among(many, case_on(gpu_of(1), 3, Data::extreme)), among(3, case_on(gpu_of(2), many)),
        among(512, case_on(gpu_of(3), 1024))}},
      {"many tiles on a CPU",
       {among(many, case_on(cpu_of(1), 3, Data::extreme)), among(3, case_on(cpu_of(2), many)),
        among(512, case_on(cpu_of(3), 1024))}},
      {"large",
       {among(large + 2, case_on(big_gpu, large)), among(70'001, case_on(gpu_of(1), 5)),
        among(70'001, case_on(cpu_of(1), 5)),
        among(large, case_on(cpu_of(16), many, Data::extreme))}},
  };
}

uint nearest_to(const uint* query, std::span<const uint> strings) {
  int least = 129;
  std::size_t nearest = 0;
  for (std::size_t first = 0; first < strings.size(); first += words) {
    int distance = 0;
    for (std::size_t word = 0; word < words; ++word) {
      distance += std::popcount(query[word] ^ strings[first + word]);
    }
    if (distance < least) {
      least = distance;
      nearest = first / words;
    }
  }
  return static_cast<uint>(nearest);
}

void prepare(Trial& trial) {
  const uint query_count = trial.shape().n;
  const uint string_count = trial.shape().height;
  std::vector<uint> queries = trial.values<uint>(words * query_count);
  const std::vector<uint> strings = trial.values<uint>(words * string_count);
  // One query finds the last string, and one would find the zeros that fill up a tile.
  std::copy_n(strings.end() - words, words, queries.end() - words);
  std::fill_n(queries.begin(), words, 0);
  std::vector<uint> indices(query_count);
  for (std::size_t query = 0; query < query_count; ++query) {
    indices[query] = nearest_to(&queries[words * query], strings);
  }

  const BufferId query_buffer = trial.input(queries);
  const BufferId string_buffer = trial.input(strings);
  const BufferId nearest = trial.output<uint>(query_count);
  trial.call({query_buffer, query_count, string_buffer, string_count, nearest});
  trial.expect(nearest, indices);
}

Workload workload(const Case& shape) {
  const double queries = shape.n;
  const double strings = shape.height;
  return {((queries + strings) * words + queries) * sizeof(uint), queries * strings * words,
          Arithmetic::popcount};
}

void on_one_core(const PlainCall& call) {
  const auto nearest = call.buffer<uint>(4);
  for (std::size_t query = 0; query < nearest.size(); ++query) {
    nearest[query] = nearest_to(&call.buffer<uint>(0)[words * query], call.buffer<uint>(2));
  }
}

Exercise define() {
  return {
      .step = 5,
      .title = "Find nearest bit strings at the speed of arithmetic",
      .kernels = {"void fast_neighbours(Queue& queue, Buffer queries, uint query_count, "
                  "Buffer strings, uint string_count, Buffer nearest)"},
      .cases = cases,
      .prepare = prepare,
      .sample = among(4, case_on(gpu_of(1), 3)),
      .budget = Budget{among(64, case_on(gpu_of(2), 64)),
                       {{.metric = Metric::span, .most = 16384, .solution = 2442}}},
      .hints =
          {"Start with one work-item for each query. That is your nearest_neighbours with k = 1.",
           "With few queries, most of the device is then idle. Cut the strings into slices, and "
           "give each pair of a query and a slice to a work-item. A second launch picks the best "
           "slice.",
           "One key, (distance << 24) | index, lets min find the nearest string and also decide a "
           "tie."},
      .has_launch_code = true,
      .benchmark =
          Benchmark{
              .size = 1U << 12U,
              .large_size = 1U << 14U,
              .largest_size = 1U << 16U,
              .shape = [](uint size) { return among(size, {.n = size, .data = Data::random}); },
              .workload = workload,
              .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_neighbours
