#include "workers/simulator/built_ins/built_ins.hpp"

#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator {

bool families::has_shape(Arguments arguments, std::string_view shape) {
  if (arguments.size() != shape.size()) {
    return false;
  }
  const Scalar first = arguments.front().scalar;
  for (std::size_t position = 0; position < shape.size(); ++position) {
    const char letter = shape[position];
    const Type type = arguments[position];
    bool fits = type.scalar == (letter == 'i' || letter == 'I' ? Scalar::i32 : first);
    if (letter == 'u') {
      fits = !is_floating(type.scalar) && !is_signed_integer(type.scalar) &&
             bytes_in(type.scalar) == bytes_in(first);
    }
    if (!fits || type.pointer != (letter == 'X' || letter == 'I')) {
      return false;
    }
  }
  return true;
}

std::optional<BuiltIn> find_built_in(std::string_view name, std::span<const Type> arguments) {
  using namespace families;
  if (arguments.empty() || arguments.front().scalar == Scalar::f16) {
    return std::nullopt;
  }
  for (const auto find : {find_conversion, find_floating, find_mathematical, find_integer,
                          find_geometric, find_relational}) {
    if (const auto found = find(name, arguments)) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<Rounding> rounding_in(std::string_view name) {
  if (name.ends_with("_rte")) {
    return Rounding::to_nearest_even;
  }
  if (name.ends_with("_rtz")) {
    return Rounding::toward_zero;
  }
  if (name.ends_with("_rtp")) {
    return Rounding::upward;
  }
  if (name.ends_with("_rtn")) {
    return Rounding::downward;
  }
  return std::nullopt;
}

}  // namespace gpulab::simulator
