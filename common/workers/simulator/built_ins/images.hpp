#pragma once

#include <span>

#include "exercise/image_format.hpp"
#include "workers/simulator/built_ins/types.hpp"

// Sampling, and the conversions between a pixel and a colour. The machine makes the accesses.
namespace gpulab::simulator {

/// The bits of four floats, ints or uints: red, green, blue and alpha.
using Colour = std::array<std::uint32_t, 4>;

/// The bits of three floats or ints. Those that the image has no use for may be anything.
struct Coordinates {
  std::array<std::uint32_t, 3> bits{};
  bool floating = false;
};

enum class ImageFault : std::uint8_t {
  none,
  /// The coordinates leave the image, and no sampler brings them back.
  outside,
  /// The built-in does not fit the image's channel type, as `read_imagei` on CL_FLOAT.
  wrong_channel_type,
  /// OpenCL leaves this sampler undefined here, as linear filtering with integer coordinates.
  wrong_sampler,
};

struct ImageRead {
  Colour colour{};
  ImageFault fault = ImageFault::none;
  /// The byte offsets of the pixels that went into the colour.
  std::array<std::uint32_t, 8> offsets{};
  unsigned pixels = 0;
};

struct ImageWrite {
  ImageFault fault = ImageFault::none;
  std::uint32_t offset = 0;
  /// The first `pixel_bytes` count.
  std::array<std::uint8_t, 16> bytes{};
};

/// 0 for a format that OpenCL 1.2 does not have.
unsigned pixel_bytes(const ImageFormat& format);

/// `channel` is `f32`, `i32` or `u32`, for `read_imagef`, `read_imagei` and `read_imageui`.
ImageRead read_image(const ImageFormat& format, std::span<const std::uint8_t> pixels,
                     Sampler sampler, const Coordinates& where, Scalar channel);

ImageWrite write_image(const ImageFormat& format, const Coordinates& where, const Colour& colour,
                       Scalar channel);

}  // namespace gpulab::simulator
