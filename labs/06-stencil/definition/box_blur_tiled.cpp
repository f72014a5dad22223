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
                                   "First load that square into local memory. After a barrier, "
                                   "take every pixel of the window from there."}}}},
      .hints =
          {"Draw the square of pixels that one group reads. How wide is it, and at which pixel of "
           "the image does it start?",
           "Clamp the coordinates while you load the tile. The loops over the window then need no "
           "code for the border.",
           "lx and ly are the local ids. Fill in the gaps, and put the guard after the barrier:\n"
           "  for (int row = ly; row < ___; row += 16) {\n"
           "    for (int column = lx; column < ___; column += 16) {\n"
           "      tile[row][column] = in[___];\n"
           "    }\n"
           "  }\n"
           "  barrier(CLK_LOCAL_MEM_FENCE);"},
      .benchmark = box_blur_benchmark(),
  };
}

}  // namespace gpulab::labs::box_blur_tiled
