#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/image/image.hpp"

namespace gpulab {

/// Red, green and blue, from 0 to 255.
using Colour = std::array<double, 3>;

inline Colour blend(const Colour& from, const Colour& to, double share) {
  return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
          std::lerp(from[2], to[2], share)};
}

/// Adds an opaque pixel to an RGBA image.
inline void append_pixel(Image& image, const Colour& colour) {
  for (const double level : colour) {
    image.levels.push_back(static_cast<uchar>(std::lround(std::clamp(level, 0.0, 255.0))));
  }
  image.levels.push_back(255);
}

}  // namespace gpulab
