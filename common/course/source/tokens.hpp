#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,
    quoted,
    punctuation,
    /// A character that OpenCL C has no use for outside comments and strings.
    foreign,
  };

  Kind kind{};
  std::string text;
  int line = 0;
  /// In bytes from the start of the text.
  std::size_t offset = 0;
  /// Part of a preprocessor line.
  bool in_directive = false;
};

/// Splits OpenCL C, as `decode_text` gives it, before preprocessing. Comments are dropped.
std::vector<Token> tokenize(std::string_view text);

/// The index of the bracket that closes the one at `open`, or the number of tokens.
std::size_t closing_bracket(const std::vector<Token>& tokens, std::size_t open);

}  // namespace gpulab
