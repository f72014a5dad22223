#include "check/launch/compile_advice.hpp"

#include <algorithm>
#include <array>

#include "base/text/text.hpp"
#include "course/source/launch_part.hpp"

namespace gpulab::launch {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool declares_device_code(const Token& token, const Token& next) {
  const std::string_view word = token.text;
  // Before anything but a type, these are ordinary names in C++.
  return is_among(word.substr(word.starts_with("__") ? 2 : 0),
                  {"kernel", "global", "local", "constant"}) &&
         next.kind == Token::Kind::word;
}

bool is_opencl_c(const Token& token, const Token& next) {
  const std::string_view word = token.text;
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

bool line_has(const Source& source, int line, bool (*test)(const Token&, const Token&)) {
  return std::adjacent_find(source.tokens.begin(), source.tokens.end(),
                            [&](const Token& token, const Token& next) {
                              return token.line == line && test(token, next);
                            }) != source.tokens.end();
}

/// A call, or a name that the standard library has. A misspelt variable is neither.
bool may_be_from_library(const Token& token, const Token& next) {
  return token.text == "std" || token.text.ends_with("_t") || token.text.ends_with("_MAX") ||
         (token.kind == Token::Kind::word && next.text == "(" &&
          !is_among(token.text,
                    {"if", "for", "while", "launch", "scratch", "min", "max", "printf"}));
}

bool is_in_launch_code(const Source& source, int line) {
  const auto token = std::ranges::find(source.tokens, line, &Token::line);
  return token != source.tokens.end() &&
         launch_code_mask(source.tokens)[std::size_t(token - source.tokens.begin())];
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
  std::string advice =
      "This comes from the C++ compiler, which reads everything except the kernels.";
  const bool has_opencl_c = line_has(source, error.line, is_opencl_c);
  if (line_has(source, error.line, declares_device_code) ||
      (has_opencl_c && !is_in_launch_code(source, error.line))) {
    return advice + " Those belong between the #else and the #endif of #ifdef __cplusplus.";
  }
  if (has_opencl_c && is_about_unknown_name(error.title)) {
    return advice + " Launch code runs on the host, without the vectors and built-ins of OpenCL C.";
  }
  if (is_about_unknown_name(error.title) && line_has(source, error.line, may_be_from_library)) {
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
