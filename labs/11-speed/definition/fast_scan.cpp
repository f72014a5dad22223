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
      .title = "Scan any length with little memory traffic",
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
                   .hints = {"Do not move all values through global memory in each round. Sum the "
                             "pieces, scan the sums, and then scan each piece from its start."}}}},
      .hints = {"For a first version, take your two kernels of scan_large. The launch code then "
                "does what the host did in lab 08.",
                "There may be too many sums for one group to scan. Either let the launch code call "
                "itself on the sums, or make the pieces so long that there are few of them.",
                "A scratch buffer does not start at zero. On the top level, the one start value "
                "must be set by a kernel, or not be read at all."},
      .has_launch_code = true,
      .benchmark =
          Benchmark{.large_size = 1U << 25U, .workload = workload, .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_scan
