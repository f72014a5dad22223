#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "workers/simulator/built_ins/types.hpp"

namespace gpulab::simulator {

/// An argument of `printf` after its format, as the compiler passes it: a narrow scalar has become
/// an `int` and a scalar `float` a `double`, and the sign of an integer type is not known.
struct Printed {
  Type type;
  /// Whether it is a string literal, which `text` then holds.
  bool is_text = false;
  std::string text{};
};

/// What is wrong with a call of `printf`, as one or two sentences for a student, or nothing.
std::string format_fault(std::string_view format, std::span<const Printed> arguments);

/// What the call prints. `values` has the bits of each component of each argument in turn. A faulty
/// format prints what was most likely meant, and no field is wider than a few thousand characters.
std::string print_text(std::string_view format, std::span<const Printed> arguments,
                       std::span<const std::uint64_t> values);

}  // namespace gpulab::simulator
