#include "grader/authoring/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/text.hpp"
#include "course/source/tokens.hpp"

namespace gpulab {
namespace {

// What a learner writes in place of each atomic.
constexpr std::string_view plain_operations =
    "#define plain_inc(p) ((*(p))++)\n"
    "#define plain_dec(p) ((*(p))--)\n"
    "#define plain_add(p, v) ((*(p) += (v)) - (v))\n"
    "#define plain_sub(p, v) ((*(p) -= (v)) + (v))\n"
    "#define plain_or(p, v) (*(p) |= (v))\n"
    "#define plain_and(p, v) (*(p) &= (v))\n"
    "#define plain_xor(p, v) (*(p) ^= (v))\n"
    "#define plain_min(p, v) (*(p) = min(*(p), (v)))\n"
    "#define plain_max(p, v) (*(p) = max(*(p), (v)))\n";

class Mutator {
 public:
  explicit Mutator(const std::string& solution) : text_(solution), tokens_(tokenize(solution)) {}

  std::vector<Mutant> mutate() {
    int depth = 0;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (depth == 0 && at(index) == "(") {
        note_sizes(index);
      }
      depth += at(index) == "{" ? 1 : at(index) == "}" ? -1 : 0;
      if (depth > 0 && !tokens_[index].in_directive) {
        drop_safeguard(index);
        change_token(index);
      }
    }
    return std::move(mutants_);
  }

 private:
  [[nodiscard]] std::string_view at(std::size_t index) const {
    return index < tokens_.size() ? std::string_view(tokens_[index].text) : std::string_view();
  }

  /// Sizes are swapped only with others of the same parameter list.
  void note_sizes(std::size_t open) {
    const auto has = [&](std::string_view name) {
      return std::any_of(tokens_.begin() + std::ptrdiff_t(open),
                         tokens_.begin() + std::ptrdiff_t(closing_bracket(tokens_, open)),
                         [&](const Token& token) { return token.text == name; });
    };
    swaps_.clear();
    for (const auto& [from, to] : {std::pair{"width", "height"},
                                   {"height", "width"},
                                   {"depth", "height"},
                                   {"rows", "columns"},
                                   {"columns", "rows"},
                                   {"m", "n"},
                                   {"n", "k"},
                                   {"k", "n"}}) {
      if (has(from) && has(to)) {
        swaps_[from] = to;
      }
    }
  }

  void drop_safeguard(std::size_t index) {
    if (at(index) == "barrier" || at(index) == "wait_group_events") {
      replace(index, closing_bracket(tokens_, index + 1), "");
    } else if (at(index) == "if") {
      const std::size_t close = closing_bracket(tokens_, index + 1);
      const std::string_view first = at(close + (at(close + 1) == "{" ? 2 : 1));
      replace(index + 2, close - 1, first == "return" || first == "continue" ? "false" : "true");
    } else if (at(index) == "?") {
      replace(condition_start(index), index - 1, "true");
    }
  }

  [[nodiscard]] std::size_t condition_start(std::size_t question_mark) const {
    constexpr std::array bounds{"=", "+=", "-=", "*=", "|=", "^=", ",", ";", ":", "?", "return"};
    int depth = 0;
    std::size_t index = question_mark;
    for (; index > 0; --index) {
      const std::string_view text = at(index - 1);
      depth += text == ")" || text == "]" ? 1 : text == "(" || text == "[" ? -1 : 0;
      if (depth < 0 ||
          (depth == 0 && std::find(bounds.begin(), bounds.end(), text) != bounds.end())) {
        break;
      }
    }
    return index;
  }

  void change_token(std::size_t index) {
    const std::string text(at(index));
    const std::string plain = replace_all(text, "atomic_", "plain_");
    const bool starts_a_value = at(index - 1) == "=" || at(index - 1) == ":";
    if (text == "<" || text == "<=" || text == ">=") {
      replace(index, index, text == "<" ? "<=" : text.substr(0, 1));
    } else if (plain != text && contains(plain_operations, plain + "(")) {
      replace(index, index, plain, plain_operations);
    } else if (const auto swap = swaps_.find(text); swap != swaps_.end()) {
      replace(index, index, swap->second);
    } else if ((text == "0" || text == "0u" || text == "0.0f") && starts_a_value &&
               at(index + 1) == ";") {
      replace(index, index, "1" + text.substr(1));
    } else if (text == "INFINITY" || text == "FLT_MAX" || text == "UINT_MAX") {
      replace(index, index, text == "UINT_MAX" ? "0u" : "0.0f");
    }
  }

  void replace(std::size_t first, std::size_t last, std::string_view replacement,
               std::string_view prelude = {}) {
    const std::size_t begin = tokens_[first].offset;
    const std::size_t end = tokens_[last].offset + tokens_[last].text.size();
    const std::string mutated = text_.substr(0, begin).append(replacement).append(text_, end);
    const auto line_in = [start = text_.rfind('\n', begin) + 1](std::string_view text) {
      const std::string_view line = text.substr(start, text.find('\n', start) - start);
      return trim(line.substr(0, line.find("//")));
    };
    std::string change = fmt::format("{}  =>  {}", line_in(text_), line_in(mutated));
    if (const int repeat = ++repeats_[change]; repeat > 1) {
      change += fmt::format("  (occurrence {})", repeat);
    }
    mutants_.push_back({change, std::string(prelude) + mutated, tokens_[first].line});
  }

  const std::string& text_;
  std::vector<Token> tokens_;
  std::map<std::string, std::string> swaps_;
  std::map<std::string, int> repeats_;
  std::vector<Mutant> mutants_;
};

}  // namespace

std::vector<Mutant> mutants_of(const std::string& solution) { return Mutator(solution).mutate(); }

std::map<std::string, std::string> parse_equivalents(std::string_view text) {
  std::map<std::string, std::string> reasons;
  std::string entry;
  for (const std::string& line : split_lines(text)) {
    if (trim(line).empty() || line.starts_with('#')) {
      continue;
    }
    if (line.starts_with(' ')) {
      reasons[entry] += trim(line);
    } else {
      entry = trim(line);
      reasons[entry];
    }
  }
  return reasons;
}

}  // namespace gpulab
