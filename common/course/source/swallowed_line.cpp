#include "course/source/swallowed_line.hpp"

#include <algorithm>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

/// Where the line that ends at `end` has its backslash, or npos. Compilers allow blanks after it.
std::size_t splice_before(std::string_view text, std::size_t end) {
  const std::size_t last = text.find_last_not_of(" \t", end - 1);
  return text[last] == '\\' ? last : std::string_view::npos;
}

/// The backslash of the first comment between two tokens that takes code with it, or npos.
std::size_t swallowing_backslash(std::string_view text, std::size_t from, std::size_t to) {
  for (std::size_t at = text.substr(0, to).find('/', from); at < to;
       at = text.substr(0, to).find('/', at + 1)) {
    if (text.substr(at).starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), to) + 1;
      continue;
    }
    for (at = text.find('\n', at); at < text.size(); at = text.find('\n', at + 1)) {
      const std::size_t backslash = splice_before(text, at);
      if (backslash == std::string_view::npos) {
        break;
      }
      const std::string_view next = trim(text.substr(at + 1, text.find('\n', at + 1) - at - 1));
      if (next.empty()) {
        break;
      }
      if (!next.starts_with("//")) {
        return backslash;
      }
    }
    if (at >= to) {
      break;
    }
  }
  return std::string_view::npos;
}

}  // namespace

std::optional<SwallowedLine> find_swallowed_line(std::string_view text,
                                                 const std::vector<Token>& tokens, bool was_utf8) {
  for (std::size_t index = 0, from = 0; index <= tokens.size(); ++index) {
    const std::size_t to = index < tokens.size() ? tokens[index].offset : text.size();
    if (const std::size_t backslash = swallowing_backslash(text, from, to);
        backslash != std::string_view::npos) {
      // A byte that the decoder does not know has become a question mark.
      const auto before = static_cast<unsigned char>(text[backslash - 1]);
      return SwallowedLine{
          1 + static_cast<int>(std::ranges::count(text.substr(0, backslash), '\n')),
          !was_utf8 && (before >= 0x80 || before == '?')};
    }
    from = index < tokens.size() ? to + tokens[index].text.size() : to;
  }
  return std::nullopt;
}

}  // namespace gpulab
