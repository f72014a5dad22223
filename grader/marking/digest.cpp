#include "grader/marking/digest.hpp"

#include <fmt/core.h>
#include <nettle/sha2.h>

#include <array>
#include <cstdint>

namespace gpulab {

std::string digest_of(const std::vector<std::string_view>& parts) {
  sha256_ctx state{};
  sha256_init(&state);
  const auto add = [&](std::string_view bytes) {
    sha256_update(&state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  };
  for (const std::string_view part : parts) {
    add(std::to_string(part.size()) + ":");
    add(part);
  }
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&state, digest.size(), digest.data());
  std::string text;
  for (const std::uint8_t byte : digest) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace gpulab
