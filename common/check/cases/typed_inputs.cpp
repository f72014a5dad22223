#include "check/cases/typed_inputs.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "exercise/values.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_typed_values = 4096;
constexpr std::string_view row_ends = ";\n)]}";
constexpr std::string_view word_ends = ";\n)]}([{, \t\r=:";

void end_row(TypedInput& input) {
  std::size_t counted = 0;
  for (const std::size_t length : input.rows) {
    counted += length;
  }
  if (input.values.size() > counted) {
    input.rows.push_back(input.values.size() - counted);
  }
}

/// How far the sign is that makes a word a name, as in "in = " or "in[5]:". 0 if there is none.
std::size_t name_sign_after(std::string_view rest) {
  std::size_t place = 0;
  if (rest.starts_with('[') && rest.find_first_not_of("0123456789", 1) == rest.find(']')) {
    place = rest.find(']') + 1;
  }
  place = rest.find_first_not_of(" \t", place);
  return place != std::string_view::npos && (rest[place] == '=' || rest[place] == ':') ? place + 1
                                                                                       : 0;
}

template <class T, class... Format>
std::optional<T> whole_word_as(std::string_view word, Format... format) {
  T value{};
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value, format...);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

/// As C spells numbers, but a leading 0 changes nothing.
std::optional<double> typed_number(const std::string& typed) {
  const std::string lower = lower_case(typed);
  std::string_view word = lower;
  const double sign = word.starts_with('-') ? -1 : 1;
  word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  word.remove_suffix(word.ends_with('u') ? 1 : 0);
  if (word.starts_with("0x") || word.starts_with("0b")) {
    const auto bits = whole_word_as<std::uint64_t>(word.substr(2), word[1] == 'x' ? 16 : 2);
    return bits ? std::optional(sign * static_cast<double>(*bits)) : std::nullopt;
  }
  word.remove_suffix(word.ends_with('f') && word != "inf" ? 1 : 0);
  const auto value = word.starts_with('-') ? std::nullopt : whole_word_as<double>(word);
  return value ? std::optional(sign * *value) : std::nullopt;
}

uint typed_bits(const TypedInput& input, const std::string& word, Element element) {
  const auto mistake = [&](const std::string& why) {
    return std::runtime_error(
        fmt::format("--input gives {} the value \"{}\", {}", input.name, shorten(word, 40), why));
  };
  const std::optional<double> value = typed_number(word);
  if (!value) {
    throw mistake("which is not a number");
  }
  if (element == Element::f32) {
    if (std::isfinite(*value) && std::abs(*value) > std::numeric_limits<float>::max()) {
      throw mistake("which is too large for a float");
    }
    return std::bit_cast<uint>(static_cast<float>(*value));
  }
  const double span = std::ldexp(1.0, static_cast<int>(8 * size_of(element)));
  const double least = name_of(element).starts_with('u') ? 0 : -span / 2;
  if (!(*value >= least && *value < least + span) || *value != std::floor(*value)) {
    throw mistake(fmt::format("but its type {} holds whole numbers from {:.0f} to {:.0f}",
                              name_of(element), least, least + span - 1));
  }
  return static_cast<uint>(static_cast<std::int64_t>(*value));
}

}  // namespace

std::vector<TypedInput> read_typed_inputs(const std::string& text) {
  // A handout's minus sign, and the hard space of a web page.
  const std::string plain = replace_all(replace_all(text, "\u2212", "-"), "\u00a0", " ");
  std::vector<TypedInput> inputs(1);
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string word(rest.substr(0, rest.find_first_of(word_ends)));
    if (word.empty()) {
      if (rest.front() == '=' || rest.front() == ':') {
        throw std::runtime_error(fmt::format(
            "--input has a \"{}\" with no name before it\nWrite it as --input 'in=3,1,4'.",
            rest.front()));
      }
      if (contains(row_ends, rest.substr(0, 1))) {
        end_row(inputs.back());
      }
      rest.remove_prefix(1);
      continue;
    }
    rest.remove_prefix(word.size());
    const bool may_be_name = std::isalpha(static_cast<unsigned char>(word.front())) != 0;
    if (const std::size_t sign = may_be_name ? name_sign_after(rest) : 0; sign > 0) {
      rest.remove_prefix(sign);
      inputs.push_back({word});
    } else {
      inputs.back().values.push_back(word);
    }
  }
  if (inputs.size() > 1 && inputs.front().values.empty()) {
    inputs.erase(inputs.begin());
  }
  for (TypedInput& input : inputs) {
    end_row(input);
    if (input.values.empty() || input.values.size() > most_typed_values) {
      throw std::runtime_error(fmt::format(
          "--input gives {}{}, and takes 1 to {}\nPut a list in quotes: --input 'in = 3, 1, 4'.",
          input.name.empty() ? "" : input.name + " ", count_of(input.values.size(), "value"),
          most_typed_values));
    }
  }
  return inputs;
}

Bytes typed_bytes(const TypedInput& input, Element element) {
  auto word = input.values.begin();
  return filled_with(element, input.values.size(),
                     [&] { return typed_bits(input, *word++, element); });
}

}  // namespace gpulab
