#include <numeric>

#include "speed_cases.hpp"

namespace gpulab::labs::fast_sum {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const std::vector<uint> values = trial.values<uint>(n);
  const BufferId in = trial.input(values);
  const BufferId total = trial.output<uint>(1);
  trial.call({in, n, total});
  trial.expect(total, std::vector{std::accumulate(values.begin(), values.end(), uint{0})});
}

Workload workload(const Case& shape) { return {4.0 * shape.n + 4, 1.0 * shape.n}; }

void on_one_core(const PlainCall& call) {
  const auto in = call.buffer<uint>(0);
  call.buffer<uint>(2)[0] = std::accumulate(in.begin(), in.end(), uint{0});
}

Exercise define() {
  return {
      .step = 1,
      .title = "Sum at the speed of memory",
      .kernels = {"void fast_sum(Queue& queue, Buffer in, uint n, Buffer total)"},
      .cases = [](Random& random) { return speed_cases(random); },
      .prepare = prepare,
      .sample = case_on(gpu_of(1), 24, Data::small),
      .budget = Budget{case_on(gpu_of(2), 65536),
                       {{.metric = Metric::span, .most = 16384, .solution = 92},
                        {.metric = Metric::global_atomics,
                         .most = 32768,
                         .solution = 0,
                         .hints = {"Let each work-item add up many values in a private variable. "
                                   "Let each group add those sums in local memory. Then only one "
                                   "value for each group goes to global memory."}}}},
      .hints = {"Use two launches. The first leaves one sum for each group in a scratch buffer. "
                "The second has one group, which adds up those sums.",
                "Choose the number of groups from queue.compute_units, not from n. The kernel is "
                "then your dot_product without the products.",
                "The launch code can choose between two kernels with queue.is_gpu. On a GPU, "
                "neighbouring work-items should read neighbouring values. On a CPU, each work-item "
                "should read one long chunk."},
      .has_launch_code = true,
      .benchmark = Benchmark{.workload = workload, .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::fast_sum
