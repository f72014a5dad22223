#pragma once

#include <span>

#include "workers/simulator/code/kernel.hpp"

// Bytes in memory or in registers, as the student would write them.
namespace gpulab::simulator {

using ByteSpan = std::span<const std::uint8_t>;

/// "7", "(1.5, 2)", "&in[4]" or "{value = 1, index = 2}".
std::string value_text(const Kernel& kernel, const Shape& shape, ByteSpan bytes);

struct Reading {
  /// "in[3]", "tile[1][2]", "points[3].x", "best[0].index", or for several cells "in[4..7]".
  std::string cell;
  std::string value;
};

/// For an access that finds or leaves these bytes. The offset may lie outside the object.
Reading reading_of(const Kernel& kernel, const Object& object, std::int64_t offset, ByteSpan bytes);

/// The size of the number that starts at this offset, or 1 if none does.
std::size_t scalar_bytes_at(const Shape& shape, std::uint64_t offset);

}  // namespace gpulab::simulator
