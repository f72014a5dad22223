#pragma once

#include "workers/simulator/code/kernel.hpp"

// The operators of C on whole registers. Narrow integers are computed in 32 bits.
namespace gpulab::simulator {

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_signed,
  divide,
  divide_signed,
  remainder,
  remainder_signed,
  float_add,
  float_subtract,
  float_multiply,
  float_divide,
  float_multiply_add,
  /// The condition is a register of 32 bits, and holds unless it is 0.
  select,
  // These give 0 or 1, in 32 bits.
  equal,
  unequal,
  less,
  at_most,
  less_signed,
  at_most_signed,
  float_equal,
  float_unequal,
  float_less,
  float_at_most,
};

/// `wide` is for operands of 64 bits.
Compute compute_of(Operator operation, bool wide);
Opcode opcode_of(Operator operation);

/// These two go from 32 to 64 bits, or back.
Compute widening(bool with_sign);
Compute narrowing();
/// Extends the sign of an integer over 32 bits. The detail is the number of bits that it lacks.
Compute sign_extension();
/// address <- address, index. The detail is the logarithm of the element's size.
Compute indexing();

LaneMask equal_lanes(const std::uint32_t* values, std::uint32_t wanted);
LaneMask equal_lanes(const std::uint64_t* values, std::uint64_t wanted);
/// The lanes that are not 0.
inline LaneMask true_lanes(const std::uint32_t* values) { return ~equal_lanes(values, 0); }
/// Copies some lanes of a register, whose lanes have `bytes` bytes.
void move_lanes(std::byte* to, const std::byte* from, LaneMask lanes, uint bytes);
/// Takes `start` from the addresses, and returns the lanes that are aligned and at most `last`.
LaneMask fitting_lanes(const Address* addresses, Address start, std::uint64_t last,
                       std::uint64_t alignment, uint* offsets);

}  // namespace gpulab::simulator
