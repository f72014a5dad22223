#pragma once

#include <memory>
#include <string>
#include <vector>

#include "exercise/random.hpp"

// The types and variables of generated kernels.
namespace gpulab::test::fuzz {

inline bool one_in(Random& random, unsigned times) { return random.between(1, times) == 1; }

template <class Choices>
auto one_of(Random& random, const Choices& choices) {
  return choices[random.between(0, static_cast<std::uint32_t>(choices.size()) - 1)];
}

/// A scalar or a vector.
struct Value {
  enum class Family : std::uint8_t { with_sign, without_sign, floating };

  Family family = Family::without_sign;
  unsigned bytes = 4;
  unsigned width = 1;

  bool operator==(const Value&) const = default;
  [[nodiscard]] bool floating() const { return family == Family::floating; }
  [[nodiscard]] Value as(Family other) const { return {other, bytes, width}; }
  [[nodiscard]] Value times(unsigned other) const { return {family, bytes, other}; }
  [[nodiscard]] std::string name() const;
};

Value any_value(Random& random);

struct Shape;
using ShapePointer = std::shared_ptr<const Shape>;

/// A value, an array or a struct. The members of a struct are called m0, m1 and so on.
struct Shape {
  Value value{};
  /// An array's length, or 0.
  unsigned length = 0;
  /// An array's element, or a struct's members.
  std::vector<ShapePointer> parts{};
  std::string struct_name{};

  [[nodiscard]] bool is_value() const { return parts.empty(); }
  /// Such as "int4 name[2][3]".
  [[nodiscard]] std::string declare(const std::string& name) const;
  [[nodiscard]] std::string type_name() const { return declare(""); }
};

ShapePointer shape_of(Value value);
ShapePointer array_of(ShapePointer element, unsigned length);

/// Memory with defined content, which this work-item may use with no race.
struct Place {
  std::string text;
  ShapePointer shape;
  bool writable = true;
  std::string space = "private";
};

}  // namespace gpulab::test::fuzz
