#pragma once

#include <cstdint>

namespace gpulab::simulator {

/// A `half` is only ever stored, and travels in a register as its 16 bits.
enum class Scalar : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64 };

constexpr unsigned bytes_in(Scalar scalar) {
  switch (scalar) {
    case Scalar::i8:
    case Scalar::u8:
      return 1;
    case Scalar::i16:
    case Scalar::u16:
    case Scalar::f16:
      return 2;
    case Scalar::i64:
    case Scalar::u64:
    case Scalar::f64:
      return 8;
    default:
      return 4;
  }
}

constexpr bool is_floating(Scalar scalar) { return scalar >= Scalar::f16; }

constexpr bool is_signed_integer(Scalar scalar) {
  return !is_floating(scalar) && static_cast<unsigned>(scalar) % 2 == 0;
}

/// A scalar or vector type of OpenCL C, or a pointer to one.
struct Type {
  Scalar scalar{};
  unsigned width = 1;
  bool pointer = false;

  bool operator==(const Type&) const = default;
};

}  // namespace gpulab::simulator
