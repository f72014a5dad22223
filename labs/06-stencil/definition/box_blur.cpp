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
      .hints = {"One work-item computes one pixel, with two nested loops. Each runs from -radius "
                "to radius, including both ends.",
                "The sum of 225 pixels can be as large as 57375. Choose a type that holds it, and "
                "divide only once, at the end.",
                "Keep x and y in int variables. Inside the loops, fill in the gaps:\n"
                "  const int column = clamp(x + dx, 0, (int)___);\n"
                "  const int row = ___;\n"
                "  sum += in[___];"},
      .benchmark = box_blur_benchmark(),
  };
}

}  // namespace gpulab::labs::box_blur
