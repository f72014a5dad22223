#pragma once

#include <bit>
#include <cstring>

#include "exercise/cases.hpp"

namespace gpulab {

/// `count` values of one kind, as the bytes of a buffer. Floats are finite and normal or zero.
/// Extreme ones reach from 1e-15 to 1e15, so that sums of products neither overflow nor vanish.
/// For an unsigned type, "negative" means that the top bit is set.
Bytes draw_values(Random& random, Element element, Data data, std::size_t count);

/// `count` elements, each the low bytes of a word from `next`.
template <class Next>
Bytes filled_with(Element element, std::size_t count, Next next) {
  static_assert(std::endian::native == std::endian::little, "narrow values are a word's low bytes");
  const std::size_t size = size_of(element);
  // Storing whole words is several times faster. Each overwrites the surplus of the one before.
  Bytes bytes(count * size + sizeof(uint));
  std::uint8_t* place = bytes.data();
  for (std::size_t index = 0; index < count; ++index, place += size) {
    const uint bits = next();
    std::memcpy(place, &bits, sizeof bits);
  }
  bytes.resize(count * size);
  return bytes;
}

}  // namespace gpulab
