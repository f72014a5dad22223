#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace gpulab {

/// Makes a buffer an OpenCL image. Its pixels lie without gaps: row by row, then slice by slice.
struct ImageFormat {
  enum class Kind : std::uint8_t {
    none,
    line,
    line_buffer,
    line_array,
    plane,
    plane_array,
    volume
  };

  Kind kind = Kind::none;
  /// OpenCL's numbers, such as those of CL_RGBA and CL_UNORM_INT8.
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
  /// Along each coordinate, an array's index included, and 1 where there is none.
  std::array<std::size_t, 3> size{1, 1, 1};
};

/// The bits of a sampler, as OpenCL C's CLK_ names have them.
struct Sampler {
  static constexpr std::uint32_t normalised = 1;
  static constexpr std::uint32_t clamp_to_edge = 2;
  static constexpr std::uint32_t clamp = 4;
  static constexpr std::uint32_t repeat = 6;
  static constexpr std::uint32_t mirrored_repeat = 8;
  static constexpr std::uint32_t addressing = 14;
  static constexpr std::uint32_t nearest = 16;
  static constexpr std::uint32_t linear = 32;

  std::uint32_t bits = nearest;
};

}  // namespace gpulab
