#pragma once

#include <string>
#include <string_view>

namespace gpulab {

struct CodePoint {
  char32_t value = 0;
  /// 0 where the bytes are not UTF-8.
  std::size_t bytes = 0;
};

/// The first character of a text that is not empty.
CodePoint first_code_point(std::string_view text);
bool is_utf8(std::string_view text);

/// Valid UTF-8 with no control characters but line feeds, so that what a student wrote can neither
/// steer a terminal nor break a JSON file. Tabs become spaces.
std::string printable(std::string_view text);

/// In lower case, letter for letter, so that "ß" is not "ss".
std::string folded_case(std::string_view text);
/// Letters and digits alone, in lower case and without accents: how names and titles are compared.
std::string letters_of(std::string_view text);

/// At most `most` characters, the last of them an ellipsis if any were cut.
std::string shorten(std::string_view text, std::size_t most);
std::size_t character_count(std::string_view text);

}  // namespace gpulab
