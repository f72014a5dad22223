#include "course/source/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

bool is_digit(char32_t character) { return character >= '0' && character <= '9'; }

bool is_letter(char32_t character) {
  // Compilers take accented Latin, Greek and Cyrillic letters in names.
  constexpr std::u32string_view look_alikes = U"\u00D7\u00F7\u037E";
  const bool accented =
      (character >= 0xC0 && character <= 0x24F) || (character >= 0x370 && character <= 0x4FF);
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         character == '_' || (accented && look_alikes.find(character) == std::string_view::npos);
}

std::size_t word_length(std::string_view text, bool number) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto [character, bytes] = first_code_point(text.substr(length));
    const bool exponent_sign = (character == '+' || character == '-') && length > 0 &&
                               std::string_view("eEpP").find(text[length - 1]) != std::string::npos;
    if (!is_letter(character) && !is_digit(character) &&
        !(number && (character == '.' || exponent_sign))) {
      break;
    }
    length += bytes;
  }
  return length;
}

/// Up to the first `last` that no backslash escapes, or to the end of the line.
std::size_t length_until(std::string_view text, char last) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != '\n' && text[length] != last) {
    const bool escapes =
        text[length] == '\\' && (last != '\n' || text.substr(length + 1).starts_with('\n'));
    length += escapes ? 2 : 1;
  }
  return std::min(length, text.size());
}

std::size_t blank_length(std::string_view text) {
  if (text.starts_with("//")) {
    return length_until(text, '\n');
  }
  if (text.starts_with("/*")) {
    return std::min(text.find("*/", 2), text.size() - 2) + 2;
  }
  if (text.starts_with("\\\n")) {
    return 2;
  }
  return std::string_view(" \t\n\v\f").find(text.front()) != std::string_view::npos ? 1 : 0;
}

std::pair<Token::Kind, std::size_t> next_token(std::string_view text) {
  const auto [first, bytes] = first_code_point(text);
  if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(char32_t(text[1])))) {
    return {Token::Kind::number, word_length(text, true)};
  }
  if (is_letter(first)) {
    return {Token::Kind::word, word_length(text, false)};
  }
  if (first == '"' || first == '\'') {
    const std::size_t length = length_until(text, text.front());
    return {Token::Kind::quoted, length + (text.substr(length).starts_with(text.front()) ? 1 : 0)};
  }
  if (first < ' ' || first > '~') {
    return {Token::Kind::foreign, std::max<std::size_t>(bytes, 1)};
  }
  constexpr std::array operators{
      "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
      "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "##"};
  for (const std::string_view symbol : operators) {
    if (text.starts_with(symbol)) {
      return {Token::Kind::punctuation, symbol.size()};
    }
  }
  return {Token::Kind::punctuation, 1};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  int line = 1;
  bool in_directive = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    std::size_t length = blank_length(rest);
    if (length == 0) {
      const auto [kind, token_length] = next_token(rest);
      length = token_length;
      in_directive = in_directive || rest.front() == '#';
      tokens.push_back({kind, std::string(rest.substr(0, length)), line, offset, in_directive});
    }
    in_directive = in_directive && rest.front() != '\n';
    line += static_cast<int>(std::count(rest.begin(), rest.begin() + length, '\n'));
    offset += length;
  }
  return tokens;
}

std::size_t closing_bracket(const std::vector<Token>& tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t index = open; index < tokens.size(); ++index) {
    const std::string& text = tokens[index].text;
    depth += text == "(" || text == "[" || text == "{" ? 1 : 0;
    depth -= text == ")" || text == "]" || text == "}" ? 1 : 0;
    if (depth == 0) {
      return index;
    }
  }
  return tokens.size();
}

}  // namespace gpulab
