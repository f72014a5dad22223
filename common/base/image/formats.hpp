#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

// What the decoder does not look at in a file. It takes many a damaged one without a word.

namespace gpulab {

struct ImageHeader {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// As EXIF numbers them: 1 is upright.
  int orientation = 1;
};

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

// Each of these throws `DamagedImage`.
ImageHeader png_header(std::string_view file);
ImageHeader jpeg_header(std::string_view file);
/// Checks every checksum, and that the data unpack to no more than the header has room for.
void require_sound_png(std::string_view file);

struct DamagedImage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The checksum that ends each chunk of a PNG.
std::uint32_t png_checksum(std::string_view bytes);

}  // namespace gpulab
