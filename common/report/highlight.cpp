#include "report/highlight.hpp"

#include <algorithm>
#include <set>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

std::string_view class_of(const Token& token) {
  static const std::set<std::string_view> keywords{
      "barrier", "bool",   "break",    "case",   "char",    "const",  "constant", "continue",
      "default", "do",     "else",     "enum",   "float",   "for",    "global",   "if",
      "int",     "kernel", "local",    "long",   "private", "return", "restrict", "short",
      "size_t",  "sizeof", "static",   "struct", "switch",  "uchar",  "typedef",  "uint",
      "ulong",   "ushort", "unsigned", "void",   "while",   "inline", "volatile"};
  if (token.kind == Token::Kind::number || token.kind == Token::Kind::quoted) {
    return "literal";
  }
  // __global is global, and float4 a float.
  std::string_view stem = token.text;
  stem.remove_prefix(stem.starts_with("__") ? 2 : 0);
  stem = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  return token.kind == Token::Kind::word && keywords.contains(stem) ? "keyword" : "";
}

}  // namespace

std::vector<Markup> highlighted_lines(const Source& source, std::size_t most) {
  std::vector<Markup> lines(1);
  const auto append = [&](std::string_view text, std::string_view name) {
    while (lines.size() <= most) {
      const std::size_t end = text.find('\n');
      const Markup piece = text.substr(0, end);
      lines.back() += name.empty() || trim(piece.str()).empty()
                          ? piece
                          : html::format("<span class=\"{}\">{}</span>", name, piece);
      if (end == std::string_view::npos) {
        return;
      }
      lines.emplace_back();
      text.remove_prefix(end + 1);
    }
  };

  // Whatever lies between two tokens is blank or a comment.
  const std::string_view text = source.text;
  std::size_t done = 0;
  for (const Token& token : source.tokens) {
    if (token.offset >= done && token.offset + token.text.size() <= text.size()) {
      append(text.substr(done, token.offset - done), "comment");
      append(text.substr(token.offset, token.text.size()), class_of(token));
      done = token.offset + token.text.size();
    }
  }
  append(text.substr(done), source.tokens.empty() ? "" : "comment");
  lines.resize(std::min(source.lines.size(), most));
  return lines;
}

}  // namespace gpulab
