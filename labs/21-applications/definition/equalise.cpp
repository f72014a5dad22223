#include "exercise/exercise.hpp"

namespace gpulab::labs::equalise {

constexpr uint level_count = 256;

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  const uint pixels = width * height;
  const Image image = trial.image(1);
  std::vector<uint> histogram(level_count);
  for (const uchar level : image.levels) {
    ++histogram[level];
  }
  std::vector<uchar> new_levels;
  uint at_most = 0;
  for (const uint count : histogram) {
    at_most += count;
    new_levels.push_back(static_cast<uchar>(255 * at_most / pixels));
  }
  std::vector<uchar> equalised;
  for (const uchar level : image.levels) {
    equalised.push_back(new_levels[level]);
  }

  const BufferId in = trial.input(image.levels, image.layout());
  const BufferId counts = trial.updated(std::vector<uint>(level_count));
  const BufferId table = trial.output<uchar>(level_count);
  const BufferId out = trial.output<uchar>(pixels, image.layout());
  trial.launch("count_levels", cover_2d(width, height), {in, width, height, counts});
  trial.launch("make_table", cover(level_count, level_count), {counts, pixels, table});
  trial.launch("apply_table", cover_2d(width, height), {in, table, width, height, out});
  trial.expect(counts, histogram);
  trial.expect(table, new_levels);
  trial.expect(out, equalised);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Raise a picture's contrast in three launches",
      .kernels = {"kernel void count_levels(global const uchar* in, uint width, uint height, "
                  "global uint* counts)",
                  "kernel void make_table(global const uint* counts, uint pixels, global uchar* "
                  "table)",
                  "kernel void apply_table(global const uchar* in, global const uchar* table, uint "
                  "width, uint height, global uchar* out)"},
      .cases = [](Random& random) { return grid_cases(random, {.large_side = 300}); },
      .prepare = prepare,
      .sample = {.n = 4, .height = 2},
      .picture = Case{},
      .hints = {"Write one kernel at a time. The check runs each of them on right inputs, and "
                "tells you which are right already.",
                "In make_table, look at the last level. at_most is then the number of pixels, so "
                "table[255] is always 255. If yours is not, your sum leaves out the level itself.",
                "With integers, at_most / pixels is 0 for nearly every level, so multiply by 255 "
                "first. Keep the sum in a uint: a uchar wraps at 256."},
      .benchmark = Benchmark{.size = 2000,
                             .large_size = 4000,
                             .largest_size = 4000,
                             .shape =
                                 [](uint side) {
                                   return Case{.n = side, .height = side, .data = Data::random};
                                 }},
  };
}

}  // namespace gpulab::labs::equalise
