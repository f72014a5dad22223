#pragma once

#include <optional>

#include "course/source/tokens.hpp"

namespace gpulab {

/// A // comment that ends in a backslash, with code on the next line.
struct SwallowedLine {
  int comment_line = 0;
  /// The backslash is the second byte of a character, so its author does not see it.
  bool by_encoding = false;
};

/// The first in the text, which has these tokens.
std::optional<SwallowedLine> find_swallowed_line(std::string_view text,
                                                 const std::vector<Token>& tokens, bool was_utf8);

}  // namespace gpulab
