#include "base/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <sstream>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// A byte that is not UTF-8 becomes a question mark.
std::string change_characters(std::string_view text, int (*change)(int)) {
  std::string changed;
  while (!text.empty()) {
    const auto [value, bytes] = first_code_point(text);
    const int wanted = bytes == 0 ? '?' : change(static_cast<int>(value));
    std::array<utf8proc_uint8_t, 4> code{};
    changed.append(code.begin(), code.begin() + utf8proc_encode_char(wanted, code.data()));
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  return changed;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  int value = 0;
  const auto bytes = utf8proc_iterate(bytes_of(text), std::ssize(text), &value);
  return bytes < 1 ? CodePoint{} : CodePoint{char32_t(value), std::size_t(bytes)};
}

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, {}) >= 0;
}

std::string printable(std::string_view text) {
  return change_characters(replace_all(std::string(text), "\t", "  "), [](int value) {
    return value != '\n' && utf8proc_category(value) == UTF8PROC_CATEGORY_CC ? '?' : value;
  });
}

std::string folded_case(std::string_view text) { return change_characters(text, utf8proc_tolower); }

std::string letters_of(std::string_view text) {
  const std::string valid = printable(text);
  utf8proc_uint8_t* parts = nullptr;
  const auto options = utf8proc_option_t(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  if (utf8proc_map(bytes_of(valid), std::ssize(valid), &parts, options) < 0) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<void, void (*)(void*)> owner(parts, std::free);
  // Accents alone: UTF8PROC_STRIPMARK would take the vowels of Indian scripts too.
  std::string letters = change_characters(reinterpret_cast<char*>(parts), [](int value) {
    return value >= 0x300 && value < 0x370 ? ' ' : value;
  });
  std::erase_if(letters, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  // Unicode takes none of these apart, but a name that is spelled in ASCII does.
  std::istringstream spellings("æ ae ð d đ d ħ h ı i ł l l· l ŋ n ø o œ oe ŧ t þ th");
  for (std::string letter, spelling; spellings >> letter >> spelling;) {
    letters = replace_all(std::move(letters), letter, spelling);
  }
  return letters;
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
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_a_character));
}

}  // namespace gpulab
