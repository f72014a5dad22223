#include "base/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gpulab {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; }

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) {
    return {lead, 1};
  }
  if (bytes == 1 || bytes > 4 || bytes > text.size()) {
    return {};
  }
  char32_t value = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!continues_a_character(byte)) {
      return {};
    }
    value = value << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  return value < least[bytes] || value > 0x10FFFF || surrogate ? CodePoint{}
                                                               : CodePoint{value, bytes};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t bytes = first_code_point(text).bytes;
    if (bytes == 0) {
      return false;
    }
    text.remove_prefix(bytes);
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto [value, bytes] = first_code_point(text);
    const bool control = (value < ' ' && value != '\n') || (value >= 0x7F && value < 0xA0);
    if (value == '\t') {
      safe += "  ";
    } else {
      safe += control ? "?" : text.substr(0, bytes);
    }
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  return safe;
}

std::string shorten(std::string_view text, std::size_t most) {
  if (character_count(text) <= most) {
    return std::string(text);
  }
  std::size_t end = 0;
  for (std::size_t kept = 0; continues_a_character(text[end]) || ++kept < most;) {
    ++end;
  }
  return std::string(text.substr(0, end)) + "…";
}

std::size_t character_count(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), continues_a_character));
}

}  // namespace gpulab
