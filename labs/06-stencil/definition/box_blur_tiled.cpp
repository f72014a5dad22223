#include "windows.hpp"

namespace gpulab::labs::box_blur_tiled {

Exercise define() {
  return {
      .step = 3,
      .title = "Share a tile and its halo",
      .kernels = {"kernel void box_blur_tiled(global const uchar* in, global uchar* out, uint "
                  "width, uint height, int radius)"},
      .cases = [](Random& random) { return window_cases(random, 4); },
      .prepare = prepare_box_blur,
      .sample = {.n = 20, .height = 6, .data = Data::random, .parameter = 1},
      .picture = Case{.parameter = 4},
      // Eight for each pixel: room for four loads each, or for leaving the halo in global memory.
      .budget = Budget{{.n = 32, .height = 16, .data = Data::random, .parameter = 2},
                       {{.metric = Metric::global_reads,
                         .most = 8 * 32 * 16,
                         .solution = 800,
                         .hints = {"Draw the pixels that one group reads. Each of them needs to "
                                   "come from global memory only once.",
                                   "Load that square into local memory first, wait, and then take "
                                   "every pixel of the window from there."}}}},
      .hints = {"Draw the pixels that one group reads. How wide is that square, and at which pixel "
                "of the image does it start?",
                "The tile has more cells than the group has work-items, so some must load several: "
                "start at your local id and go on in steps of 16, along both axes.",
                "Clamp while you load, and the loops over the window need no border at all. "
                "Work-items beyond the image load and wait like the rest; only then may they "
                "leave."},
      .benchmark = box_blur_benchmark(),
  };
}

}  // namespace gpulab::labs::box_blur_tiled
