#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "workers/simulator/built_ins/built_ins.hpp"

// `find_built_in` asks each family in turn. A family may rely on having at least one argument.
namespace gpulab::simulator::families {

using Arguments = std::span<const Type>;

std::optional<BuiltIn> find_conversion(std::string_view name, Arguments arguments);
std::optional<BuiltIn> find_floating(std::string_view name, Arguments arguments);
std::optional<BuiltIn> find_geometric(std::string_view name, Arguments arguments);
std::optional<BuiltIn> find_integer(std::string_view name, Arguments arguments);
std::optional<BuiltIn> find_mathematical(std::string_view name, Arguments arguments);
std::optional<BuiltIn> find_relational(std::string_view name, Arguments arguments);

/// `shape` has a letter for each argument: 'x' for the scalar type of the first, 'u' for the
/// unsigned type of that size, and 'i' for `int`. A capital stands for a pointer.
bool has_shape(Arguments arguments, std::string_view shape);

struct FloatingRow {
  std::string_view name;
  std::string_view shape;
  Compute for_float;
  Compute for_double;
};

/// The row of a table that has this name and the shape of these arguments, or null.
template <class Table>
auto find_row(const Table& table, std::string_view name, Arguments arguments)
    -> decltype(&table[0]) {
  for (const auto& row : table) {
    if (row.name == name && has_shape(arguments, row.shape)) {
      return &row;
    }
  }
  return nullptr;
}

}  // namespace gpulab::simulator::families
