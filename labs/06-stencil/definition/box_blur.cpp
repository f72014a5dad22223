#include "windows.hpp"

namespace gpulab::labs::box_blur {

Exercise define() {
  return {
      .step = 2,
      .title = "Blur an image with a mean filter",
      .kernels = {"kernel void box_blur(global const uchar* in, global uchar* out, uint width, "
                  "uint height, int radius)"},
      .cases = [](Random& random) { return window_cases(random, 7); },
      .prepare = prepare_box_blur,
      .sample = {.n = 8, .height = 6, .data = Data::random, .parameter = 1},
      .picture = Case{.parameter = 5},
      .hints = {"One work-item makes one pixel, with two loops that each run from -radius to "
                "radius, both ends included.",
                "Keep coordinates in ints and clamp each by itself before you make an index of the "
                "two. As soon as a uint takes part, -1 becomes 4294967295.",
                "How large can the sum of 225 pixels be? Choose its type to fit, and divide only "
                "once, at the end."},
      .benchmark = box_blur_benchmark(),
  };
}

}  // namespace gpulab::labs::box_blur
