#include "grader/marking/digest.hpp"

#include <fmt/core.h>
#include <nettle/sha2.h>

#include <array>
#include <cstdint>

namespace gpulab {

std::string sha256_of(std::string_view bytes) {
  sha256_ctx state{};
  sha256_init(&state);
  sha256_update(&state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&state, digest.size(), digest.data());
  std::string text;
  for (const std::uint8_t byte : digest) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

std::string digest_of(const std::vector<std::string_view>& parts) {
  std::string all;
  for (const std::string_view part : parts) {
    all.append(std::to_string(part.size())).append(":").append(part);
  }
  return sha256_of(all);
}

}  // namespace gpulab
