#pragma once

#include <string>
#include <vector>

#include "exercise/plan.hpp"

// What a student types after --input. Both functions throw `std::runtime_error` at a mistake.

namespace gpulab {

struct TypedInput {
  /// Empty for a list that has no name in front.
  std::string name;
  std::vector<std::string> values{};
  /// The length of each row, where semicolons, lines or inner brackets make several.
  std::vector<std::size_t> rows{};
};

/// "a=1,2,3 b=[4 5 6]" gives two.
std::vector<TypedInput> read_typed_inputs(const std::string& text);

/// Its values, as a buffer of that type holds them.
Bytes typed_bytes(const TypedInput& input, Element element);

}  // namespace gpulab
