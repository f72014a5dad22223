#include "exercise/exercise.hpp"

namespace gpulab::labs::warm_up_fill {

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const uint height = trial.shape().height;
  std::vector<uint> places;
  for (uint y = 0; y < height; ++y) {
    for (uint x = 0; x < width; ++x) {
      places.push_back(x + 100 * y);
    }
  }

  const BufferId out = trial.output<uint>(places.size(), {.width = width});
  trial.launch(cover_2d(width, height), {out, width, height});
  trial.expect(out, places);
}

Exercise define() {
  return {
      .step = 2,
      .title = "Fill a table with a 2-D launch",
      .kernels = {"kernel void warm_up_fill(global uint* out, uint width, uint height)"},
      .cases = [](Random& random) { return grid_cases(random, {.large_side = 300}); },
      .prepare = prepare,
      .sample = {.n = 5, .height = 3},
      .hints =
          {"Copy your vector_add. Where it has one id and one test, this kernel needs two of each.",
           "To find the index of a cell, count the cells before it. Use width for that, not "
           "get_global_size(0): the launch is often wider than the table.",
           "Fill in the gaps:\n"
           "  const size_t x = get_global_id(___);\n"
           "  const size_t y = get_global_id(___);\n"
           "  if (___ && ___) {\n"
           "    out[___] = ___;\n"
           "  }"},
      .is_warm_up = true,
  };
}

}  // namespace gpulab::labs::warm_up_fill
