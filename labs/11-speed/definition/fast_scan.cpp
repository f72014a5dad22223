#include <numeric>

#include "speed_cases.hpp"

namespace gpulab::labs::fast_scan {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  std::vector<uint> values = trial.values<uint>(n);
  const BufferId in = trial.input(values);
  const BufferId out = trial.output<uint>(n);
  trial.call({in, out, n});
  std::exclusive_scan(values.begin(), values.end(), values.begin(), uint{0});
  trial.expect(out, values);
}

Workload workload(const Case& shape) { return {8.0 * shape.n, 1.0 * shape.n}; }

void on_one_core(const PlainCall& call) {
  const auto in = call.buffer<uint>(0);
  std::exclusive_scan(in.begin(), in.end(), call.buffer<uint>(1).begin(), uint{0});
}

Exercise define() {
  return {
      .step = 2,
      .title = "Scan any length, moving little",
      .kernels = {"void fast_scan(Queue& queue, Buffer in, Buffer out, uint n)"},
      .cases = [](Random& random) { return speed_cases(random, {.large = 500'000}); },
      .prepare = prepare,
      .sample = case_on(gpu_of(1), 24, Data::small),
      .budget =
          Budget{case_on(gpu_of(2), 8192),
                 {{.metric = Metric::span, .most = 2048, .solution = 324},
                  {.metric = Metric::global_reads,
                   .most = 8 * 8192,
                   .solution = 16642,
                   .hints = {"Do not send all values through global memory in each round. Sum the "
                             "pieces, scan the sums, and then scan each piece from its start."}}}},
      .hints = {"A group can scan its piece once it knows the sum of all pieces before it. Those "
                "starts are themselves a scan, of the pieces' sums.",
                "The sums of the pieces may be too many for one group. Either the launch code "
                "calls itself on them, or it keeps the pieces few by making them long.",
                "Count the values that you move. Scanning first and adding the starts later reads "
                "and writes everything twice; summing first writes it only once."},
      .has_launch_code = true,
      .benchmark = Benchmark{.workload = workload, .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_scan
