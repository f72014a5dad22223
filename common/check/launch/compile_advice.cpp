#include "check/launch/compile_advice.hpp"

#include <algorithm>
#include <array>

#include "base/text/text.hpp"

namespace gpulab::launch {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_opencl_c(const Token& token, const Token& next) {
  const std::string_view word = token.text;
  // Before anything but a type, these are ordinary names in C++.
  if (is_among(word.substr(word.starts_with("__") ? 2 : 0),
               {"kernel", "global", "local", "constant"})) {
    return next.kind == Token::Kind::word;
  }
  const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
  const bool is_vector =
      is_among(word.substr(digits), {"2", "3", "4", "8", "16"}) &&
      is_among(word.substr(0, digits),
               {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float"});
  constexpr std::array built_ins{"get_global_",    "get_local_", "get_group_",
                                 "get_num_groups", "barrier",    "atomic_",
                                 "popcount",       "vload",      "vstore"};
  return is_vector || (next.text == "(" &&
                       std::any_of(built_ins.begin(), built_ins.end(),
                                   [&](const char* start) { return word.starts_with(start); }));
}

bool has_opencl_c(const Source& source, int line) {
  return std::adjacent_find(source.tokens.begin(), source.tokens.end(),
                            [&](const Token& token, const Token& next) {
                              return token.line == line && is_opencl_c(token, next);
                            }) != source.tokens.end();
}

/// As GCC and Clang put it.
bool is_about_unknown_name(const std::string& message) {
  constexpr std::array clues{"not declared", "not been declared", "undeclared",     "not name a",
                             "unknown type", "not a member of",   "no member named"};
  return std::any_of(clues.begin(), clues.end(),
                     [&](const char* clue) { return contains(message, clue); });
}

}  // namespace

std::string compile_advice(const Source& source, const Finding& error) {
  std::string advice = "This comes from the C++ compiler, which reads all but the kernels.";
  if (has_opencl_c(source, error.line)) {
    return advice + " Those belong between the #else and the #endif of #ifdef __cplusplus.";
  }
  if (is_about_unknown_name(error.title)) {
    advice +=
        " Launch code has no standard library: only uint, ulong, min, max, printf and what you "
        "declare.";
    const bool rounds_up =
        std::any_of(source.tokens.begin(), source.tokens.end(), [&](const Token& token) {
          return token.line == error.line && is_among(token.text, {"ceil", "ceilf"});
        });
    advice += rounds_up ? " To divide n by size and round up, write (n + size - 1) / size." : "";
  }
  return advice;
}

}  // namespace gpulab::launch
