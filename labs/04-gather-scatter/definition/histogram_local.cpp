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
      .budget = Budget{{.n = 8192, .group = 128, .data = Data::random},
                       {{.metric = Metric::global_atomics,
                         .most = 2048,
                         .solution = 1024,
                         .hints = {"Let each group count in 256 bins of its own in local memory, "
                                   "and add them to the global bins once, at its end.",
                                   "A local bin that is still 0 need not be sent."}},
                        {.metric = Metric::span,
                         .most = 1024,
                         .solution = 21,
                         .hints = {"No work-item should look at many more than 16 bytes. Give each "
                                   "its own bytes, and let it count them with local atomics."}}}},
      .hints = {"Give each group 256 bins of its own in local memory. The group clears them, "
                "counts into them and adds them to the global bins, with a barrier between one "
                "phase and the next.",
                "A group may have as few as 2 work-items, and all 256 bins must still be cleared "
                "and sent. Let each work-item step through the bins by the size of the group.",
                "The group shares its bins, and all groups share the global ones, so both "
                "additions must be atomic. A work-item with no byte to count still has to reach "
                "both barriers."},
      .benchmark = Benchmark{.workload = workload},
  };
}

}  // namespace gpulab::labs::histogram_local
