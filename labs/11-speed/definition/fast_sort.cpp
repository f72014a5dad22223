#include <algorithm>

#include "speed_cases.hpp"

namespace gpulab::labs::fast_sort {

std::vector<CaseGroup> cases(Random& random) { return speed_cases(random, {.large = 200'000}); }

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  std::vector<uint> keys = trial.values<uint>(n);
  const BufferId in = trial.input(keys);
  const BufferId out = trial.output<uint>(n);
  trial.call({in, out, n});
  std::sort(keys.begin(), keys.end());
  trial.expect(out, keys);
}

/// One pass with one look at each key, which no sort reaches: the share shows the passes' cost.
Workload workload(const Case& shape) { return {8.0 * shape.n, 1.0 * shape.n}; }

void on_one_core(const PlainCall& call) {
  const auto in = call.buffer<uint>(0);
  const auto out = call.buffer<uint>(1);
  std::copy(in.begin(), in.end(), out.begin());
  std::sort(out.begin(), out.end());
}

Exercise define() {
  return {
      .step = 4,
      .title = "Sort keys in few passes",
      .kernels = {"void fast_sort(Queue& queue, Buffer in, Buffer out, uint n)"},
      .cases = cases,
      .prepare = prepare,
      .sample = case_on(gpu_of(1), 8, Data::small),
      .budget = Budget{case_on(gpu_of(2), 4096),
                       {{.metric = Metric::span, .most = 32768, .solution = 11157},
                        {.metric = Metric::work,
                         .most = 3000 * 4096,
                         .solution = 2109716,
                         .hints = {"Sort by a few bits at a time. Such a radix pass does a fixed "
                                   "amount of work for each key, however large n is."}}}},
      .hints =
          {"A pass reads one buffer and writes another, and in must not change. Use out and a "
           "scratch buffer in turn, so that the last pass writes to out.",
           "A radix pass has three steps: count the digits of each piece, scan the counts, and "
           "move the keys. Store the counts digit by digit: all counts of the digit 0 come first.",
           "Keys with equal digits must keep their order. The simplest way is to give each piece "
           "to one work-item, which moves its keys from first to last."},
      .has_launch_code = true,
      .benchmark = Benchmark{.size = 1U << 23U,
                             .large_size = 1U << 24U,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_sort
