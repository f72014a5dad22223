#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gpulab {

// The names that OpenCL C uses, so that a reference reads like its kernel.
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;

/// How a buffer is shown. It has no bearing on marks.
struct Layout {
  /// Points in a row, or 0 for a plain array.
  uint width = 0;
  /// Scalars in a point: 4 for `float4` or an RGBA pixel.
  uint lanes = 1;
};

/// A row-major picture with 8 bits to a channel: 1 channel for grey, 4 for RGBA.
/// Its sizes are signed, since a stencil's coordinates go below 0.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<uchar> levels;

  [[nodiscard]] Layout layout() const {
    return {static_cast<uint>(width), static_cast<uint>(channels)};
  }

  /// Beyond the border, the nearest pixel of the border.
  [[nodiscard]] uchar clamped(int x, int y, int channel = 0) const {
    const int pixel = std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1);
    return levels[static_cast<uint>(pixel * channels + channel)];
  }
};

}  // namespace gpulab
