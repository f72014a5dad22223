#include "byte_histogram.hpp"

namespace gpulab::labs::histogram_local {

constexpr uint bytes_per_item = 16;

Workload workload(const Case& shape) { return {shape.n + 2048.0, 1.0 * shape.n}; }

Exercise define() {
  return {
      .step = 6,
      .title = "Count within each group first",
      .kernels = {"kernel void histogram_local(global const uchar* data, uint n, global uint* "
                  "bins)"},
      .cases = [](Random& random) { return linear_cases(random, {.per_item = bytes_per_item}); },
      .prepare = [](Trial& trial) { prepare_byte_histogram(trial, bytes_per_item); },
      .sample = {.n = 80, .group = 4},
      // The span keeps one work-item from counting alone, which would need no atomics.
      .budget =
          Budget{
              {.n = 8192, .group = 128, .data = Data::random},
              {{.metric = Metric::global_atomics,
                .most = 2048,
                .solution = 1024,
                .hints = {"Let each group count in its own 256 bins in local memory. Add those to "
                          "the global bins only once, at the end.",
                          "A local bin that is still 0 needs no global atomic."}},
               {.metric = Metric::span,
                .most = 1024,
                .solution = 21,
                .hints = {"No work-item should count many more than 16 bytes. Give each work-item "
                          "its own bytes, and let it count them with local atomics."}}}},
      .hints = {"The kernel has three phases: clear the local bins, count into them, and add them "
                "to the global bins. What must come between two phases?",
                "The group shares the local bins, and all groups share the global bins. So both "
                "additions must be atomic.",
                "Each phase is one loop, and the kernel needs no return. Fill in the gaps:\n"
                "  local uint own_bins[256];\n"
                "  for (uint bin = ___; bin < 256; bin += ___) { ___ }\n"
                "  ___\n"
                "  for (size_t i = ___; i < n; i += ___) { ___ }\n"
                "  ___\n"
                "  for (uint bin = ___; bin < 256; bin += ___) { ___ }"},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::histogram_local
