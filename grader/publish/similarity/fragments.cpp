#include "grader/publish/similarity/fragments.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "base/text/text.hpp"
#include "exercise/random.hpp"
#include "grader/authoring/reserved_words.hpp"

namespace gpulab {
namespace {

/// About one short statement.
constexpr std::size_t fragment_length = 7;
/// Several times the longest solution. It bounds the memory that a class takes.
constexpr std::size_t most_tokens = 10'000;

/// One spelling for all that mean much the same, and none for what can be added at will.
std::string plain_spelling(const Token& token) {
  static const std::set<std::string_view> optional{"{",        "}",      "const",  "restrict",
                                                   "volatile", "inline", "static", "private"};
  static const std::set<std::string_view> integers{"int",  "uint",  "unsigned",
                                                   "long", "ulong", "size_t"};
  if (token.kind == Token::Kind::quoted) {
    return "\"";
  }
  if (token.kind == Token::Kind::number) {
    const std::string number = lower_case(token.text);
    return number.substr(0, number.find_last_not_of("ul") + 1);
  }
  const std::string text = token.text.substr(token.text.starts_with("__") ? 2 : 0);
  if (optional.contains(text)) {
    return "";
  }
  return integers.contains(text) ? "int" : text;
}

std::vector<Token> plain_tokens(const std::vector<Token>& tokens) {
  std::vector<Token> plain;
  for (const Token& token : std::span(tokens).first(std::min(tokens.size(), most_tokens))) {
    std::string text = plain_spelling(token);
    // "unsigned int" is one type.
    if (!text.empty() && !(text == "int" && !plain.empty() && plain.back().text == "int")) {
      plain.push_back({token.kind, std::move(text)});
    }
  }
  return plain;
}

/// A variable may have the name of a built-in function, as `step` and `length` often do.
std::set<std::string> variables_in(const std::vector<Token>& tokens) {
  std::set<std::string> variables;
  for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
    const std::string& next = tokens[index + 1].text;
    if (next == "=" || next == "[" || next == "," || next == "+" || next == "-") {
      variables.insert(tokens[index].text);
    }
  }
  return variables;
}

/// As in CL_TRUE, cl::Buffer and queue.finish().
bool is_of_a_library(const std::vector<Token>& tokens, std::size_t index) {
  const std::string& word = tokens[index].text;
  const auto has = [&](std::size_t place, std::string_view text) {
    return place < tokens.size() && tokens[place].text == text;
  };
  return word.starts_with("CL_") || word.starts_with("CLK_") || word.starts_with("cl_") ||
         (index >= 2 && has(index - 1, ":") && has(index - 2, ":")) ||
         (index >= 1 && has(index - 1, ".") && has(index + 1, "("));
}

}  // namespace

bool Fragmenter::is_reserved(const std::string& word) {
  const auto [entry, is_new] = reserved_.try_emplace(word);
  if (is_new) {
    entry->second = is_reserved_in_cpp(word) || is_reserved_in_opencl(word);
  }
  return entry->second;
}

std::vector<Fragmenter::Symbol> Fragmenter::symbols_of(const std::vector<Token>& tokens) {
  const std::vector<Token> plain = plain_tokens(tokens);
  const std::set<std::string> variables = variables_in(plain);
  std::vector<Symbol> symbols;
  symbols.reserve(plain.size());
  for (std::size_t index = 0; index < plain.size(); ++index) {
    const std::string& text = plain[index].text;
    const bool is_name = plain[index].kind == Token::Kind::word && !is_of_a_library(plain, index) &&
                         (variables.contains(text) || !is_reserved(text));
    symbols.push_back({fingerprint(text), is_name});
  }
  return symbols;
}

Fragments Fragmenter::cut(const std::vector<Token>& tokens) {
  const std::vector<Symbol> symbols = symbols_of(tokens);
  Fragments fragments;
  for (std::size_t start = 0; start + fragment_length <= symbols.size(); ++start) {
    const auto run = std::span(symbols).subspan(start, fragment_length);
    std::uint64_t hash = 0;
    for (const Symbol& symbol : run) {
      // A name stands as its first place in the run, so a[i] = a[j] differs from a[i] = b[i].
      const auto first = std::ranges::find(run, symbol.hash, &Symbol::hash) - run.begin();
      constexpr std::uint64_t odd_factor = 0x9E3779B97F4A7C15U;
      hash = hash * odd_factor + (symbol.is_name ? static_cast<std::uint64_t>(first) : symbol.hash);
    }
    if (!std::ranges::binary_search(given_, hash)) {
      fragments.push_back(hash);
    }
  }
  std::ranges::sort(fragments);
  fragments.erase(std::unique(fragments.begin(), fragments.end()), fragments.end());
  return fragments;
}

}  // namespace gpulab
