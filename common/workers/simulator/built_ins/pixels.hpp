#pragma once

#include <optional>
#include <string_view>

#include "workers/simulator/built_ins/images.hpp"

namespace gpulab::simulator {

/// How a colour is stored in a pixel.
class PixelLayout {
 public:
  enum class Encoding : std::uint8_t {
    /// From -1 to 1.
    signed_fraction,
    /// From 0 to 1.
    unsigned_fraction,
    signed_integer,
    unsigned_integer,
    floating,
  };

  /// Nothing for a format that OpenCL 1.2 does not have.
  static std::optional<PixelLayout> of(const ImageFormat& format);

  [[nodiscard]] unsigned bytes() const { return bytes_; }
  /// What the components of its colours are: `f32`, `i32` or `u32`.
  [[nodiscard]] Scalar channel() const;
  /// The colour around the image.
  [[nodiscard]] Colour border() const;
  [[nodiscard]] Colour decode(std::span<const std::uint8_t> pixel) const;
  [[nodiscard]] std::array<std::uint8_t, 16> encode(const Colour& colour) const;

 private:
  /// Where a stored channel lies in the pixel, in bits.
  struct Field {
    unsigned start = 0;
    unsigned size = 0;
  };

  [[nodiscard]] std::uint32_t one() const;

  /// A letter for each stored channel: r, g, b, a, or i and l for intensity and luminance.
  std::string_view channels_;
  std::array<Field, 4> fields_{};
  Encoding encoding_{};
  unsigned bytes_ = 0;
  bool opaque_border_ = false;
};

}  // namespace gpulab::simulator
