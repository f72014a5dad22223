#include "exercise/exercise.hpp"

namespace gpulab::labs::swizzle {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto samples = trial.values<float>(8 * n);
  std::vector<float> exchanged(8 * n);
  std::vector<float> separated(8 * n);
  std::vector<Estimate> sums(4 * n);
  for (uint i = 0; i < n; ++i) {
    const float* block = &samples[8 * i];
    for (uint lane = 0; lane < 8; ++lane) {
      exchanged[8 * i + lane] = block[lane ^ 1U];
      separated[8 * i + lane % 2 * 4 + lane / 2] = block[lane];
    }
    for (uint lane = 0; lane < 4; ++lane) {
      const double sum = double{block[lane]} + block[lane + 4];
      sums[4 * i + lane] = {sum, rounding_error(sum, 1)};
    }
  }

  const BufferId in = trial.input(samples, {.lanes = 8});
  const BufferId swapped = trial.output<float>(8 * n, {.lanes = 8});
  const BufferId planar = trial.output<float>(8 * n, {.lanes = 8});
  const BufferId folded = trial.output<float>(4 * n, {.lanes = 4});
  trial.launch(cover(n, trial.shape().group), {in, swapped, planar, folded, n});
  trial.expect(swapped, exchanged);
  trial.expect(planar, separated);
  trial.expect(folded, sums);
}

Exercise define() {
  return {
      .step = 1,
      .title = "Rearrange blocks of stereo sound",
      .kernels = {"kernel void swizzle(global const float8* in, global float8* swapped, global "
                  "float8* planar, global float4* folded, uint n)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 50'000}); },
      .prepare = prepare,
      .sample = {.n = 3, .group = 4},
      .hints =
          {"Read in[i] into a float8 variable. Each output is then one expression, with no loop.",
           "Write the lane numbers 0 to 7 under the input block. For swapped, list the numbers in "
           "the order that it needs. Put .s before that list, and you have a swizzle.",
           "The left samples are the even lanes. (float8)(a, b) joins two float4 values. For "
           "folded, compare the first half of the block with the second half."},
      .benchmark = Benchmark{.size = 1U << 19U, .large_size = 1U << 21U, .largest_size = 1U << 23U},
  };
}

}  // namespace gpulab::labs::swizzle
