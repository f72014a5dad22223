#pragma once

#include <string>

#include "base/image/image.hpp"
#include "base/os/files.hpp"

namespace gpulab {

/// A larger image is refused before it is decoded.
constexpr std::size_t most_decoded_pixels = 64'000'000;
constexpr std::size_t longest_decoded_side = 32'768;
constexpr std::size_t most_image_file_bytes = std::size_t{128} << 20U;

struct LoadedImage {
  /// RGBA and upright.
  Image image;
  bool scaled_down = false;
};

/// Reads a PNG or a JPEG, and scales it down if it has more than `most_pixels`.
/// Throws, naming the file and the cause, if it is neither, is damaged or is too large.
LoadedImage read_image(const os::Path& path, std::size_t most_pixels);

std::string encode_png(const Image& image);

}  // namespace gpulab
