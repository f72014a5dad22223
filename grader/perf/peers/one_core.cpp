#include "one_core.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace gpulab::peers {
namespace {

/// Hides a value from the optimiser, which would turn the slow ways into the fast one.
void conceal(std::uint64_t& bits) { asm("" : "+r"(bits)); }

template <typename Count>
std::uint32_t nearest_by(const std::uint32_t* query, const Words& strings, Count count) {
  std::array<std::uint64_t, 2> mine{};
  std::memcpy(mine.data(), query, sizeof mine);
  std::uint32_t nearest = 0;
  std::uint64_t least = UINT64_MAX;
  for (std::size_t index = 0; index < strings.size() / 4; ++index) {
    std::array<std::uint64_t, 2> other{};
    std::memcpy(other.data(), &strings[4 * index], sizeof other);
    const std::uint64_t distance = count(mine[0] ^ other[0]) + count(mine[1] ^ other[1]);
    if (distance < least) {
      least = distance;
      nearest = static_cast<std::uint32_t>(index);
    }
  }
  return nearest;
}

}  // namespace

std::uint32_t nearest_by_bit_loop(const std::uint32_t* query, const Words& strings) {
  return nearest_by(query, strings, [](std::uint64_t bits) {
    std::uint64_t count = 0;
    for (int bit = 0; bit < 64; ++bit) {
      count += bits & 1U;
      bits >>= 1U;
      conceal(bits);
    }
    return count;
  });
}

std::uint32_t nearest_within_register(const std::uint32_t* query, const Words& strings) {
  return nearest_by(query, strings, [](std::uint64_t bits) {
    bits -= (bits >> 1U) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
    conceal(bits);
    bits = (bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0FU;
    return (bits * 0x0101010101010101U) >> 56U;
  });
}

std::uint32_t nearest_by_popcount(const std::uint32_t* query, const Words& strings) {
  return nearest_by(query, strings, [](std::uint64_t bits) {
    return static_cast<std::uint64_t>(std::popcount(bits));
  });
}

}  // namespace gpulab::peers
