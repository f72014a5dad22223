#include <algorithm>

#include "speed_cases.hpp"

namespace gpulab::labs::fast_histogram {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const std::vector<uchar> bytes = trial.values<uchar>(n);
  std::vector<uint> counts(256);
  for (const uchar byte : bytes) {
    ++counts[byte];
  }
  const BufferId data = trial.input(bytes);
  const BufferId bins = trial.output<uint>(counts.size());
  trial.call({data, n, bins});
  trial.expect(bins, counts);
}

Workload workload(const Case& shape) { return {shape.n + 1024.0, 1.0 * shape.n}; }

void on_one_core(const PlainCall& call) {
  const auto bins = call.buffer<uint>(2);
  std::fill(bins.begin(), bins.end(), 0);
  for (const uchar byte : call.buffer<uchar>(0)) {
    ++bins[byte];
  }
}

Exercise define() {
  return {
      .step = 3,
      .title = "Count any bytes quickly",
      .kernels = {"void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins)"},
      .cases = [](Random& random) { return speed_cases(random, {.large = 2'000'000}); },
      .prepare = prepare,
      .sample = case_on(gpu_of(1), 24, Data::small),
      .budget = Budget{case_on(gpu_of(2), 65536),
                       {{.metric = Metric::span, .most = 16384, .solution = 145},
                        {.metric = Metric::global_atomics,
                         .most = 32768,
                         .solution = 2048,
                         .hints = {"Let each group count in local memory, and add its counts to "
                                   "the bins at the end. That last step costs the same for every "
                                   "group, so use few groups with many bytes each."}}}},
      .hints = {"A group cannot clear the bins for the other groups, but an earlier launch can.",
                "The second launch can be your histogram_local. Sending the totals costs the same "
                "for every group, so use few groups with many bytes each.",
                "For speed, keep several copies of the local bins. Which layout gives each "
                "work-item of a warp its own bank?"},
      .has_launch_code = true,
      .benchmark = Benchmark{.size = 1U << 26U,
                             .large_size = 1U << 28U,
                             .largest_size = 1U << 30U,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_histogram
