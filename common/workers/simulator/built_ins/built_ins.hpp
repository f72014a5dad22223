#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "workers/simulator/built_ins/lanes.hpp"
#include "workers/simulator/built_ins/types.hpp"

// The built-ins of OpenCL C 1.2 that only compute. A vector is a register for each component.
namespace gpulab::simulator {

struct BuiltIn {
  enum class Spread : std::uint8_t {
    /// It runs once for each component of the result. A scalar argument serves every component.
    /// Where the last argument is a pointer, as in `sincos`, what goes there is a second result.
    by_component,
    /// It runs once, with all components of the result and then all of each argument.
    whole,
  };

  Compute compute = nullptr;
  std::uint32_t detail = 0;
  Spread spread = Spread::by_component;
};

/// `name` is as OpenCL C spells it: "clamp", "convert_uchar4_sat_rte". `select`, `bitselect` and
/// the shuffles are not here: they only move values, which the machine must follow.
std::optional<BuiltIn> find_built_in(std::string_view name, std::span<const Type> arguments);

enum class Rounding : std::uint8_t { to_nearest_even, toward_zero, upward, downward };

/// The rounding that a built-in's name asks for, as in "vstore_half4_rtz".
std::optional<Rounding> rounding_in(std::string_view name);

/// Between any two scalars, and between `f16` and the other floating types. A floating value that
/// does not fit an integer type gives the nearest that does, and NaN gives 0; unless `saturated`,
/// those lanes are undefined.
BuiltIn conversion(Scalar from, Scalar to, Rounding rounding, bool saturated = false);

}  // namespace gpulab::simulator
