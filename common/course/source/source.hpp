#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/source/swallowed_line.hpp"
#include "course/source/tokens.hpp"

namespace gpulab {

constexpr std::size_t most_source_bytes = std::size_t{1} << 20U;

/// The kit's OpenCL C headers, by file name.
using Headers = std::map<std::string, std::string>;

/// A student's file, made ready for a compiler.
struct Source {
  /// Why the file is not handed to a compiler at all.
  struct Refusal {
    int line = 0;
    std::string title;
    std::string advice;
  };

  /// The path that findings name.
  std::string path;
  std::string text;
  std::vector<std::string> lines;
  std::vector<Token> tokens;
  /// `text` with each kit header on the line of its #include, so that no line number moves.
  std::string program;
  std::optional<Refusal> refusal;
  std::optional<SwallowedLine> swallowed;

  /// The first line of code that has the word, or 0.
  [[nodiscard]] int line_with(std::string_view word) const;
};

/// `bytes` need not go on beyond one more than `most_source_bytes`.
Source make_source(std::string path, std::string_view bytes, const Headers& headers);

}  // namespace gpulab
