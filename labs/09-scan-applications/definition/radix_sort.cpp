#include <algorithm>
#include <numeric>

#include "exercise/exercise.hpp"

namespace gpulab::labs::radix_sort {

/// The bits that a case's keys may have. Few bits make few passes, and many equal keys.
uint draw_key_bits(Trial& trial) {
  const Case& shape = trial.shape();
  if (shape.data == Data::small) {
    return 0b111;
  }
  const bool affordable =
      shape.n <= 260 ? shape.n == 8 && shape.data == Data::extreme : shape.group == 64;
  return affordable ? ~0U : 1U | 1U << trial.random().between(1, 30) | 1U << 31;
}

/// One pass: the pairs whose key has a 0 in this bit go first. Returns a flag for each of those.
std::vector<uint> split_by(uint bit, std::vector<uint>& keys, std::vector<uint>& values) {
  std::vector<uint> flags(keys.size());
  std::transform(keys.begin(), keys.end(), flags.begin(),
                 [&](uint key) { return ~key >> bit & 1U; });
  const std::vector<uint> old_keys = keys;
  const std::vector<uint> old_values = values;
  std::array<std::size_t, 2> places{std::accumulate(flags.begin(), flags.end(), std::size_t{0}), 0};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::size_t place = places.at(flags[i])++;
    keys[place] = old_keys[i];
    values[place] = old_values[i];
  }
  return flags;
}

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const uint key_bits = draw_key_bits(trial);
  auto keys = trial.values<uint>(n);
  for (uint& key : keys) {
    key &= key_bits;
  }
  // No two values are equal, so they show whether equal keys have kept their order.
  std::vector<uint> values = trial.random().permutation(n);

  const Range range = cover(n, trial.shape().group);
  BufferId key_buffer = trial.input(keys);
  BufferId value_buffer = trial.input(values);
  for (uint bit = 0; bit < 32; ++bit) {
    if ((key_bits >> bit & 1U) == 0) {
      continue;
    }
    const BufferId flags = trial.output<uint>(n);
    const BufferId zeros_before = trial.output<uint>(n + 1);
    const BufferId out_keys = trial.output<uint>(n);
    const BufferId out_values = trial.output<uint>(n);
    trial.launch("mark_zeros", range, {key_buffer, n, bit, flags});
    trial.exclusive_scan(flags, zeros_before);
    trial.launch("split_pairs", range,
                 {key_buffer, value_buffer, zeros_before, n, bit, out_keys, out_values});
    trial.suggest(flags, split_by(bit, keys, values));
    trial.suggest(out_keys, keys);
    trial.suggest(out_values, values);
    key_buffer = out_keys;
    value_buffer = out_values;
  }
  trial.expect(key_buffer, keys);
  trial.expect(value_buffer, values);
}

Exercise define() {
  return {
      .step = 3,
      .title = "Sort pairs one bit at a time",
      .kernels =
          {"kernel void mark_zeros(global const uint* keys, uint n, uint bit, global uint* flags)",
           "kernel void split_pairs(global const uint* keys, global const uint* values, global "
           "const uint* zeros_before, uint n, uint bit, global uint* out_keys, global uint* "
           "out_values)"},
      .cases = [](Random& random) { return linear_cases(random, {.large = 100'000}); },
      .prepare = prepare,
      .sample = {.n = 8, .group = 8},
      .hints = {"(key >> bit) & 1 is the bit of a key. split_pairs does not get the flags, so it "
                "tests the bit again.",
                "A pair whose bit is 1 goes after all pairs whose bit is 0, and after the earlier "
                "pairs whose bit is 1.",
                "There are i pairs before pair i, and zeros_before[i] of them have the bit 0. How "
                "many have the bit 1? The value goes to the same place as its key."},
  };
}

}  // namespace gpulab::labs::radix_sort
