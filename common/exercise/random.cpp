#include "exercise/random.hpp"

#include <numeric>
#include <utility>

namespace gpulab {
namespace {

bool is_prime(std::uint32_t number) {
  for (std::uint64_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) {
      return false;
    }
  }
  return number > 1;
}

}  // namespace

Random Random::fork(std::string_view label) const {
  return Random(mix(mix(state_) ^ fingerprint(label)));
}

std::uint32_t Random::prime_near(std::uint32_t low, std::uint32_t high) {
  std::uint32_t number = between(low, high);
  while (!is_prime(number)) {
    ++number;
  }
  return number;
}

std::vector<std::uint32_t> Random::permutation(std::uint32_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  for (std::uint32_t left = count; left > 1; --left) {
    std::swap(order[left - 1], order[between(0, left - 1)]);
  }
  return order;
}

std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char character : text) {
    hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001B3U;
  }
  return hash;
}

}  // namespace gpulab
