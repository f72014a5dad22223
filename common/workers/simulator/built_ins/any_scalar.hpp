#pragma once

#include <cstddef>
#include <cstdint>

#include "workers/simulator/built_ins/lanes.hpp"
#include "workers/simulator/built_ins/types.hpp"

// Lanes whose type is known only at run time. One slow function then serves all the rare types,
// where a template would have to be compiled for each.
namespace gpulab::simulator::families {

/// Holds a value of any integer type of OpenCL C, and the sum of two.
using Exact = __int128_t;

constexpr unsigned bits_in(Scalar scalar) { return 8 * bytes_in(scalar); }

/// The bits of a lane that a type uses.
constexpr std::uint64_t used_bits(Scalar scalar) {
  return ~std::uint64_t{0} >> (64 - bits_in(scalar));
}

/// Zero for an unsigned type. `(word ^ sign) - sign` extends the sign of a lane.
constexpr std::uint64_t sign_bit(Scalar scalar) {
  return is_signed_integer(scalar) ? std::uint64_t{1} << (bits_in(scalar) - 1) : 0;
}

constexpr Exact lowest_of(Scalar scalar) { return -Exact{sign_bit(scalar)}; }
constexpr Exact highest_of(Scalar scalar) { return used_bits(scalar) - sign_bit(scalar); }

constexpr Exact saturate(Exact value, Scalar scalar) {
  if (value < lowest_of(scalar)) {
    return lowest_of(scalar);
  }
  return value > highest_of(scalar) ? highest_of(scalar) : value;
}

/// One register of an instruction.
struct AnyRegister {
  Operands operands;
  std::size_t position;
  Scalar scalar;

  [[nodiscard]] std::uint64_t bits(unsigned lane) const {
    return bytes_in(scalar) == 8 ? operands.lanes<std::uint64_t>(position)[lane]
                                 : operands.lanes<std::uint32_t>(position)[lane];
  }

  [[nodiscard]] Exact integer(unsigned lane) const {
    return Exact{(bits(lane) & used_bits(scalar)) ^ sign_bit(scalar)} - sign_bit(scalar);
  }

  /// For `float`, `double` and `int`, whose values all fit.
  [[nodiscard]] double real(unsigned lane) const {
    if (scalar == Scalar::f64) {
      return from_word<double>(operands.lanes<double>(position)[lane]);
    }
    const std::uint32_t word = operands.lanes<std::uint32_t>(position)[lane];
    return scalar == Scalar::f32 ? double{from_word<float>(word)} : from_word<std::int32_t>(word);
  }

  /// Drops the bits that do not fit.
  void set_integer(unsigned lane, Exact value) const {
    if (bytes_in(scalar) == 8) {
      operands.lanes<std::uint64_t>(position)[lane] = static_cast<std::uint64_t>(value);
    } else {
      operands.lanes<std::uint32_t>(position)[lane] =
          static_cast<std::uint32_t>(value & used_bits(scalar));
    }
  }

  /// For `float`, `double` and `int`. A value for an `int` must fit it.
  void set_real(unsigned lane, double value) const {
    if (scalar == Scalar::f64) {
      operands.lanes<double>(position)[lane] = to_word(value);
    } else if (scalar == Scalar::f32) {
      operands.lanes<float>(position)[lane] = to_word(static_cast<float>(value));
    } else {
      operands.lanes<std::int32_t>(position)[lane] = to_word(static_cast<std::int32_t>(value));
    }
  }
};

/// A `detail` that names a row of a table and the type to run it at.
struct RowAndScalar {
  std::uint16_t row;
  Scalar scalar;
  std::uint8_t arguments;
};

}  // namespace gpulab::simulator::families
