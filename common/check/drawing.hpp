#pragma once

#include "check/checker.hpp"

namespace gpulab {

/// An exercise works out its reference along with each case, on one core, so pictures are kept to
/// the size of a screen.
constexpr std::size_t most_drawn_pixels = std::size_t{1920} * 1080;

/// False for an exercise that makes its picture from nothing.
bool reads_an_image(const Exercise& exercise);

struct Drawing {
  /// Nothing if the kernel failed on this picture, and `failure` then says how.
  std::optional<Image> picture;
  std::string failure{};
  /// The time that the launches took by the device's clock.
  std::uint64_t nanoseconds = 0;
};

/// Runs the exercise's picture case on the device, with an RGBA `input`. Only for a source whose
/// verdict is `safe_for_device`. Throws if the device or the kit fails.
Drawing draw(const Exercise& exercise, const Source& source, const Image& input,
             const CheckSettings& settings);

}  // namespace gpulab
