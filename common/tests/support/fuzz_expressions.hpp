#pragma once

#include <string_view>

#include "tests/support/fuzz_types.hpp"

namespace gpulab::test::fuzz {

/// Writes expressions that have no side effect, and whose value OpenCL fixes to the bit.
/// `depth` limits how far they nest.
class Expressions {
 public:
  /// `places` is what is in scope at the time of each call.
  Expressions(Random& random, const std::vector<Place>& places)
      : random_(random), places_(places) {}

  std::string of(Value type, int depth);
  /// A floating value is kept small, so that no loop takes it to infinity and on to NaN.
  std::string to_store(Value type, int depth);
  std::string condition(int depth);
  /// A `uint` below `count`.
  std::string index(unsigned count, int depth);
  std::string literal(Value type);
  std::string initialiser(const Shape& shape, bool constant);

  /// Any variable in scope.
  Place whole(bool writable);
  /// One element or member.
  Place part_of(const Place& place, int depth);
  /// A scalar or a whole vector.
  Place value_in(Place place, int depth);
  /// Some components of a vector, each at most once, so that they can be assigned to.
  Place components_of(const Place& vector);

  /// A `uint` that depends on every component of the value.
  static std::string digest(const std::string& text, Value type);

 private:
  std::string expand(std::string_view pattern, Value type, int depth);
  std::string leaf(Value type, int depth);
  std::string from_input(Value type, int depth);
  std::string with_width(const std::string& text, Value type, unsigned width);
  std::string converted(const std::string& text, Value from, Value to);
  std::string reinterpreted(Value type, int depth);
  std::string put_together(Value type, int depth);

  Random& random_;
  const std::vector<Place>& places_;
};

/// The `uint`s of the read-only buffer `in`, which every generated function has.
constexpr unsigned input_cells = 256;

}  // namespace gpulab::test::fuzz
