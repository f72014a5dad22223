#include "course/source/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

Source::Refusal refuse_character(const Token& token) {
  struct LookAlike {
    std::u32string_view characters;
    std::string_view name;
    std::string_view cure;
  };
  constexpr std::array<LookAlike, 7> look_alikes{{
      {U"\u00A0\u202F", "a no-break space", "Replace it with a plain space."},
      {U"\u2002\u2003\u2007\u2009\u3000", "a typographic space", "Replace it with a plain space."},
      {U"\u00AD\u200B\u200C\u200D\u200E\u2060\uFEFF", "an invisible character",
       "Type the line again."},
      {U"\u201C\u201D\u201E", "a curly quote", "Replace it with \"."},
      {U"\u2018\u2019\u201A", "a curly quote", "Replace it with '."},
      {U"\u2010\u2011\u2013\u2014\u2212", "a typographic dash", "Replace it with -."},
      {U"\u00D7\u2217", "a multiplication sign", "Replace it with *."},
  }};
  const char32_t character = first_code_point(token.text).value;
  LookAlike found{U"", "a character that OpenCL C does not know", "Type the line again."};
  for (const LookAlike& candidate : look_alikes) {
    found = candidate.characters.find(character) == std::string_view::npos ? found : candidate;
  }
  return {token.line, fmt::format("{} (U+{:04X}) in the code", found.name, unsigned{character}),
          fmt::format("Such characters come with text pasted from slides or web pages. {}",
                      found.cure)};
}

/// A header has no directives, so it can stand on one line.
std::string on_one_line(std::string_view header) {
  std::string line;
  for (const Token& token : tokenize(header)) {
    line.append(token.text).append(" ");
  }
  return line;
}

/// The line of an #include in any spelling that a compiler takes, or 0.
int line_of_inclusion(std::string program) {
  for (const auto& [spelling, plain] :
       {std::pair{"?\?/", "\\"}, {"?\?=", "#"}, {"?\?'", "^"}, {"%:", "#"}}) {
    program = replace_all(std::move(program), spelling, plain);
  }
  // A spliced line's line feed moves to the end of the whole, so that later lines keep their
  // numbers.
  std::string spliced;
  std::size_t owed = 1;
  for (const std::string& line : split_lines(program)) {
    if (trim(line).ends_with('\\')) {
      spliced.append(line, 0, line.rfind('\\'));
      ++owed;
    } else {
      spliced.append(line).append(std::exchange(owed, 1), '\n');
    }
  }
  const std::vector<Token> tokens = tokenize(spliced);
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    const std::string& word = tokens[index].text;
    if (tokens[index - 1].text == "#" &&
        (word == "include" || word == "include_next" || word == "import")) {
      return tokens[index].line;
    }
  }
  return 0;
}

std::string expand_headers(const Source& source, const Headers& headers) {
  const std::vector<Token>& tokens = source.tokens;
  std::string program;
  std::size_t copied = 0;
  for (std::size_t index = 0; index + 2 < tokens.size(); ++index) {
    const Token& file = tokens[index + 2];
    if (tokens[index].text != "#" || tokens[index + 1].text != "include") {
      continue;
    }
    if (const auto header = headers.find(replace_all(file.text, "\"", ""));
        header != headers.end()) {
      program.append(source.text, copied, tokens[index].offset - copied);
      program += on_one_line(header->second);
      copied = file.offset + file.text.size();
    }
  }
  return program.append(source.text, copied);
}

bool is_host_code(const std::string& path) {
  const std::string name = lower_case(path);
  return name.ends_with(".cpp") || name.ends_with(".cc") || name.ends_with(".cxx");
}

/// Blanks each #include of a header that can only lie on the compiler's own search path.
std::string without_plain_inclusions(const Source& source) {
  const auto is_plain = [](std::string name) {
    const std::size_t end = name.find_first_of(">\"", 1);
    // A name that is cut short may go on with anything.
    if (end == std::string::npos) {
      return false;
    }
    name = name.substr(1, end - 1);
    name.resize(name.size() - (name.ends_with(".h") ? 2 : name.ends_with(".hpp") ? 4 : 0));
    return !name.starts_with('/') &&
           lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+/") ==
               std::string::npos;
  };
  std::string text = source.text;
  for (std::size_t index = 2; index < source.tokens.size(); ++index) {
    const Token& file = source.tokens[index];
    if (source.tokens[index - 1].text == "include" && source.tokens[index - 2].text == "#" &&
        (file.text == "<" || file.text.starts_with('"')) &&
        is_plain(text.substr(file.offset, 80))) {
      text[source.tokens[index - 2].offset] = ' ';
    }
  }
  return text;
}

}  // namespace

int Source::line_with(std::string_view word) const {
  const auto found = std::ranges::find(tokens, word, &Token::text);
  return found == tokens.end() ? 0 : found->line;
}

Source make_source(std::string path, std::string_view bytes, const Headers& headers) {
  Source source;
  source.path = std::move(path);
  if (bytes.size() > most_source_bytes) {
    source.refusal = {0, "the file is larger than 1 MiB",
                      "A kernel takes a page or two. Is this the right file?"};
    return source;
  }
  source.text = decode_text(bytes);
  if (source.text.find('\0') != std::string::npos) {
    source.text.clear();
    source.refusal = {0, "this is not a text file",
                      "Save the kernel as plain text, not as a document or an archive."};
    return source;
  }

  source.lines = split_lines(source.text);
  source.tokens = tokenize(source.text);
  source.swallowed = find_swallowed_line(source.text, source.tokens, is_utf8(bytes));
  for (const Token& token : source.tokens) {
    if (token.kind == Token::Kind::foreign) {
      source.refusal = refuse_character(token);
      return source;
    }
  }
  if (is_host_code(source.path)) {
    if (const int line = line_of_inclusion(without_plain_inclusions(source)); line != 0) {
      source.refusal = {line, "only standard headers and the lab's own can be included",
                        "An answer is one file, so copy your own helper functions into it."};
    }
    return source;
  }
  source.program = expand_headers(source, headers);
  // A compiler would include any file that it can read, a solution too.
  if (const int line = line_of_inclusion(source.program); line != 0) {
    source.refusal = {line, "only the kit's own headers can be included",
                      "OpenCL C has no standard headers: its built-in functions are always there. "
                      "An answer is one file, so copy your own helper functions into it."};
  }
  return source;
}

}  // namespace gpulab
