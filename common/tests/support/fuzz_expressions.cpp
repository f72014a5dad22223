#include "tests/support/fuzz_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text/text.hpp"

namespace gpulab::test::fuzz {
namespace {

using Family = Value::Family;
using Patterns = std::vector<std::string_view>;

// In a pattern, $T is the type, $U and $S are the integer types of its size without and with a
// sign, and $W is $U or the uint that a narrow scalar needs so as not to overflow as an int.
// $e is any expression of the type, $u one of $U, $s one of a component, and $c a condition.
// $a and $b are each the same operand wherever they stand, and so is $F, which is made of floats.

const Patterns integer_patterns{
    "as_$T(($U)(as_$U($e) + as_$U($e)))",
    "as_$T(($U)(as_$U($e) - as_$U($e)))",
    "as_$T(($U)(($W)as_$U($e) * ($W)as_$U($e)))",
    "($e >> 2) + ($e >> 2)",
    "($e % ($T)11) * ($e % ($T)11)",
    "($e >> 2) - ($e >> 2)",
    "-($e >> 1)",
    "$e ^ $e",
    "$e ^ $s",
    "$e & $e",
    "$e | $e",
    "~$e",
    "$e << $e",
    "$e >> $e",
    "$e / (($e & ($T)63) + ($T)1)",
    "$e % (($e & ($T)63) + ($T)1)",
    "$e / (($T)(-2) - ($e & ($T)31))",
    "$e % (($T)(-2) - ($e & ($T)31))",
    "$c ? $e : $e",
    "min($e, $e)",
    "max($e, $s)",
    "rotate($e, $e)",
    "add_sat($e, $e)",
    "mul_hi($e, $e)",
    "popcount($e)",
    "select($e, $e, $u)",
    "bitselect($e, $e, $e)",
};

const Patterns scalar_integer_patterns{
    "$b > 0 ? $e / $b : $e",
    "$b > 0 && $e % $b == 1",
    "$c",
};

const Patterns vector_integer_patterns{
    "as_$T($e < $e)",
    "as_$T($e == $a || $e >= $a)",
    "as_$T($e && $e)",
    "as_$T(!$e)",
    "$e > $e ? $e : $e",
    // Both sides are computed, and what does not fit is never used.
    "as_$T(select(($U)1, convert_$U($F), convert_$S($F >= 0.0f && $F < 200.0f)))",
};

const Patterns floating_patterns{
    "$e + $e",
    "$e - $e",
    "$e - $s",
    "clamp($e * $e, ($T)(-60000), ($T)60000)",
    "$e * ($T)0.5f + $e",
    "$e / ($T)4",
    "-$e",
    "fabs($e)",
    "floor($e)",
    "$a < $b ? $a : $b",
    "$c ? $e : $e",
    "select($e, $e, $u)",
};

const Patterns condition_patterns{"$e < $e",  "$e <= $e", "$e > $e",
                                  "$e >= $e", "$e != $e", "$e == $a"};

constexpr std::string_view component_digits = "0123456789abcdef";

}  // namespace

std::string Expressions::expand(std::string_view pattern, Value type, int depth) {
  const Value without_sign = type.as(Family::without_sign);
  const std::map<char, Value> named{
      {'T', type},
      {'U', without_sign},
      {'S', type.as(Family::with_sign)},
      {'W', type.width == 1 && type.bytes < 4 ? Value{} : without_sign}};
  const std::map<char, Value> drawn{{'e', type}, {'u', without_sign}, {'s', type.times(1)}};
  std::map<char, std::string> repeated;
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      text += pattern[at];
      continue;
    }
    const char key = pattern[++at];
    if (named.contains(key)) {
      text += named.at(key).name();
    } else if (drawn.contains(key)) {
      text += of(drawn.at(key), depth - 1);
    } else if (key == 'c') {
      text += condition(depth - 1);
    } else {
      if (!repeated.contains(key)) {
        repeated[key] = leaf(key == 'F' ? Value{Family::floating, 4, type.width} : type, 0);
      }
      text += repeated[key];
    }
  }
  return text;
}

std::string Expressions::of(Value type, int depth) {
  if (depth <= 0 || one_in(random_, 5)) {
    return leaf(type, depth);
  }
  if (one_in(random_, 8)) {
    const Value other = any_value(random_).times(type.width);
    return converted(of(other, depth - 1), other, type);
  }
  if (!type.floating() && one_in(random_, 10)) {
    return reinterpreted(type, depth);
  }
  if (type.width > 1 && one_in(random_, 5)) {
    return put_together(type, depth);
  }
  const Patterns& special = type.width == 1 ? scalar_integer_patterns : vector_integer_patterns;
  const Patterns& patterns =
      type.floating() ? floating_patterns : (one_in(random_, 6) ? special : integer_patterns);
  return fmt::format("(({})({}))", type.name(), expand(one_of(random_, patterns), type, depth));
}

std::string Expressions::to_store(Value type, int depth) {
  const std::string text = of(type, depth);
  return type.floating() ? fmt::format("clamp({0}, ({1})(-60000), ({1})60000)", text, type.name())
                         : text;
}

std::string Expressions::condition(int depth) {
  if (depth > 0 && one_in(random_, 3)) {
    const Patterns joins{"($c && $c)", "($c || $c)", "(!$c)", "($c ? $c : $c)", "($c != $c)"};
    return expand(one_of(random_, joins), {}, depth);
  }
  if (one_in(random_, 2)) {
    // Comparisons of wide values tend to come out alike for all work-items, and this does not.
    const std::string remainder = index(random_.between(2, 5), std::max(depth, 0));
    return fmt::format("({} {} 0)", remainder, one_in(random_, 2) ? "==" : "!=");
  }
  const Value type = any_value(random_);
  const std::string compared = expand(one_of(random_, condition_patterns), type, depth);
  const char* reduction = type.width == 1 ? "" : (one_in(random_, 2) ? "any" : "all");
  return fmt::format("{}({})", reduction, compared);
}

std::string Expressions::index(unsigned count, int depth) {
  if (depth < 0 || one_in(random_, 6)) {
    return fmt::format("{}u", random_.between(0, count - 1));
  }
  const char* spread = !one_in(random_, 3) ? " + id" : "";
  return fmt::format("({}{}) % {}u", of({}, depth - 1), spread, count);
}

std::string Expressions::literal(Value type) {
  if (type.width > 1) {
    std::vector<std::string> components(one_in(random_, 2) || type.width > 4 ? 1 : type.width);
    std::generate(components.begin(), components.end(), [&] { return literal(type.times(1)); });
    return fmt::format("(({})({}))", type.name(), join(components, ", "));
  }
  if (type.floating()) {
    const int tenths = static_cast<int>(random_.between(0, 2000)) - 1000;
    return fmt::format("({}e-1{})", tenths, type.bytes == 4 ? "f" : "");
  }
  const std::uint64_t top = std::uint64_t{1} << (8 * type.bytes - 1);
  const std::uint64_t all = top + (top - 1);
  const std::uint64_t high = random_.bits();
  const std::uint64_t any = high << 32U | random_.bits();
  const std::array<std::uint64_t, 8> choices{0, 1, top, top - 1, all, any % 16, any, any >> 7U};
  return fmt::format("(({}){}ul)", type.name(), one_of(random_, choices) & all);
}

std::string Expressions::initialiser(const Shape& shape, bool constant) {
  if (shape.is_value()) {
    return constant ? literal(shape.value) : to_store(shape.value, 1);
  }
  auto count = shape.length > 0 ? shape.length : static_cast<unsigned>(shape.parts.size());
  if (one_in(random_, 3)) {
    // The rest becomes zero.
    count = random_.between(1, count);
  }
  std::vector<std::string> parts;
  for (unsigned part = 0; part < count; ++part) {
    const bool fixed = constant || (part > 1 && !one_in(random_, 4));
    parts.push_back(initialiser(*shape.parts[shape.length > 0 ? 0 : part], fixed));
  }
  return "{" + join(parts, ", ") + "}";
}

Place Expressions::whole(bool writable) {
  for (;;) {
    // The later of two draws, so that the variables of inner blocks get used.
    const auto last = static_cast<std::uint32_t>(places_.size()) - 1;
    const std::uint32_t first_draw = random_.between(0, last);
    const Place& place = places_[std::max(first_draw, random_.between(0, last))];
    if (place.writable || !writable) {
      return place;
    }
  }
}

Place Expressions::part_of(const Place& place, int depth) {
  const Shape& shape = *place.shape;
  Place part = place;
  if (shape.length > 0) {
    const std::string position = index(shape.length, depth);
    part.text = one_in(random_, 6) ? fmt::format("(*({} + {}))", place.text, position)
                                   : fmt::format("{}[{}]", place.text, position);
    part.shape = shape.parts[0];
  } else {
    const auto member = random_.between(0, static_cast<std::uint32_t>(shape.parts.size()) - 1);
    part.text += fmt::format(".m{}", member);
    part.shape = shape.parts[member];
  }
  return part;
}

Place Expressions::value_in(Place place, int depth) {
  while (!place.shape->is_value()) {
    place = part_of(place, depth);
  }
  return place;
}

Place Expressions::components_of(const Place& vector) {
  const Value type = vector.shape->value;
  Place part = vector;
  if (type.width == 1) {
    return part;
  }
  if (type.width != 3 && one_in(random_, 3)) {
    part.text += one_of(random_, std::array{".lo", ".hi", ".even", ".odd"});
    part.shape = shape_of(type.times(type.width / 2));
    return one_in(random_, 3) ? components_of(part) : part;
  }
  const unsigned width = std::min(type.width, one_of(random_, std::array{1U, 1U, 2U, 3U, 4U, 8U}));
  const std::vector<std::uint32_t> order = random_.permutation(type.width);
  part.text += type.width <= 4 ? "." : ".s";
  for (unsigned component = 0; component < width; ++component) {
    part.text += (type.width <= 4 ? "xyzw" : component_digits)[order[component]];
  }
  part.shape = shape_of(type.times(width));
  return part;
}

std::string Expressions::digest(const std::string& text, Value type) {
  if (type.width > 1) {
    std::vector<std::string> terms;
    for (unsigned component = 0; component < type.width; ++component) {
      const std::string one = fmt::format("{}.s{}", text, component_digits[component]);
      terms.push_back(fmt::format("{} * {}u", digest(one, type.times(1)), 2 * component + 1));
    }
    return "(" + join(terms, " + ") + ")";
  }
  if (type.bytes == 8) {
    return fmt::format("(uint)(as_ulong({}) % 4294967291ul)", text);
  }
  return fmt::format("{}({})", type.floating() ? "as_uint" : "(uint)", text);
}

std::string Expressions::leaf(Value type, int depth) {
  if (one_in(random_, 8)) {
    return literal(type);
  }
  if (!type.floating() && one_in(random_, 8)) {
    return from_input(type, depth);
  }
  Place place = value_in(whole(false), depth);
  if (one_in(random_, 4)) {
    place = components_of(place);
  }
  const Value found = place.shape->value;
  return converted(with_width(place.text, found, type.width), found.times(type.width), type);
}

std::string Expressions::from_input(Value type, int depth) {
  const unsigned stride = type.bytes * (type.width == 3 ? 4 : type.width);
  const std::string position = index(4 * input_cells / stride, depth);
  if (type.width > 1 && one_in(random_, 2)) {
    return fmt::format("vload{}({}, (global const {}*)in)", type.width, position,
                       type.times(1).name());
  }
  return fmt::format("((global const {}*)in)[{}]", type.name(), position);
}

std::string Expressions::with_width(const std::string& text, Value type, unsigned width) {
  if (type.width == width) {
    return text;
  }
  if (type.width == 1) {
    return fmt::format("(({})({}))", type.times(width).name(), text);
  }
  std::string picked = text + ".s";
  for (unsigned component = 0; component < width; ++component) {
    picked += component_digits[random_.between(0, type.width - 1)];
  }
  return picked;
}

std::string Expressions::converted(const std::string& text, Value from, Value to) {
  if (from == to) {
    return text;
  }
  std::string fitting = text;
  std::string_view mode;
  if (to.floating() && !from.floating() && from.bytes > 2) {
    fitting = fmt::format("({} % ({})50000)", text, from.name());
  } else if (!to.floating() && from.floating()) {
    // Drivers differ in how they saturate a float that is far out, so none is.
    fitting = fmt::format("clamp({0}, ({1})({2}), ({1})127)", text, from.name(),
                          to.family == Family::with_sign ? -128 : 0);
  } else if (!to.floating() && one_in(random_, 6)) {
    mode = "_sat";
  }
  return to.width == 1 && mode.empty() ? fmt::format("(({}){})", to.name(), fitting)
                                       : fmt::format("convert_{}{}({})", to.name(), mode, fitting);
}

std::string Expressions::reinterpreted(Value type, int depth) {
  Value other = any_value(random_);
  other.width = type.bytes * type.width / other.bytes;
  if (type.width == 3) {
    other = type.times(4);
  } else if (other.width == 0 || other.width > 16) {
    other = type.as(Family::with_sign);
  }
  return fmt::format("as_{}({})", type.name(), of(other, depth - 1));
}

std::string Expressions::put_together(Value type, int depth) {
  if (type.width != 3 && one_in(random_, 3)) {
    const Value source = type.times(one_of(random_, std::array{2U, 4U, 8U}));
    const std::string sources = expand(one_in(random_, 2) ? "($e" : "2($e, $e", source, depth);
    return fmt::format("shuffle{}, {})", sources, of(type.as(Family::without_sign), depth - 1));
  }
  std::vector<std::string> parts;
  for (unsigned left = type.width; left > 0;) {
    const unsigned width = one_of(random_, std::array{1U, 2U, 3U, 4U, 8U});
    if (width <= left && width < type.width && width * 4 >= left) {
      parts.push_back(of(type.times(width), depth - 1));
      left -= width;
    }
  }
  return fmt::format("(({})({}))", type.name(), join(parts, ", "));
}

}  // namespace gpulab::test::fuzz
