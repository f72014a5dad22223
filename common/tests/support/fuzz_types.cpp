#include "tests/support/fuzz_types.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace gpulab::test::fuzz {

std::string Value::name() const {
  constexpr std::array integers{"char", "short", "int", "long"};
  std::string text = family == Family::without_sign ? "u" : "";
  if (floating()) {
    text = bytes == 4 ? "float" : "double";
  } else {
    text += integers.at(static_cast<std::size_t>(std::countr_zero(bytes)));
  }
  return width == 1 ? text : text + std::to_string(width);
}

Value any_value(Random& random) {
  Value value;
  if (one_in(random, 5)) {
    value = {Value::Family::floating, one_in(random, 5) ? 8U : 4U};
  } else {
    value.family = one_in(random, 2) ? Value::Family::with_sign : Value::Family::without_sign;
    value.bytes = one_of(random, std::array{1U, 2U, 4U, 4U, 8U});
  }
  if (one_in(random, 3)) {
    value.width = one_of(random, std::array{2U, 2U, 3U, 3U, 3U, 4U, 4U, 8U, 16U});
  }
  return value;
}

std::string Shape::declare(const std::string& name) const {
  if (length > 0) {
    return parts[0]->declare(fmt::format("{}[{}]", name, length));
  }
  return (is_value() ? value.name() : struct_name) + (name.empty() ? "" : " ") + name;
}

ShapePointer shape_of(Value value) { return std::make_shared<Shape>(Shape{.value = value}); }

ShapePointer array_of(ShapePointer element, unsigned length) {
  return std::make_shared<Shape>(Shape{.length = length, .parts = {std::move(element)}});
}

}  // namespace gpulab::test::fuzz
