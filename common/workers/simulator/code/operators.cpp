#include "workers/simulator/code/operators.hpp"

#include <cstring>

namespace gpulab::simulator {
namespace {

template <class U, class F>
struct Scalars {
  using S = std::make_signed_t<U>;
  static constexpr U shift_mask = 8 * sizeof(U) - 1;

  static U add(U left, U right) { return left + right; }
  static U subtract(U left, U right) { return left - right; }
  static U multiply(U left, U right) { return left * right; }
  static U bit_and(U left, U right) { return left & right; }
  static U bit_or(U left, U right) { return left | right; }
  static U bit_xor(U left, U right) { return left ^ right; }
  static U shift_left(U left, U right) { return left << (right & shift_mask); }
  static U shift_right(U left, U right) { return left >> (right & shift_mask); }
  static S shift_right_signed(S left, U right) { return left >> (right & shift_mask); }
  static F float_add(F left, F right) { return left + right; }
  static F float_subtract(F left, F right) { return left - right; }
  static F float_multiply(F left, F right) { return left * right; }
  static F float_divide(F left, F right) { return left / right; }
  static F float_multiply_add(F left, F right, F addend) { return left * right + addend; }
  static U select(std::uint32_t condition, U yes, U no) { return condition != 0 ? yes : no; }
  static bool equal(U left, U right) { return left == right; }
  static bool unequal(U left, U right) { return left != right; }
  static bool less(U left, U right) { return left < right; }
  static bool at_most(U left, U right) { return left <= right; }
  static bool less_signed(S left, S right) { return left < right; }
  static bool at_most_signed(S left, S right) { return left <= right; }
  static bool float_equal(F left, F right) { return left == right; }
  static bool float_unequal(F left, F right) { return left != right; }
  static bool float_less(F left, F right) { return left < right; }
  static bool float_at_most(F left, F right) { return left <= right; }
};

template <class T, bool Remainder>
LaneMask divide_lanes(Operands operands, LaneMask active, std::uint32_t /*detail*/) {
  Word<T>* result = operands.lanes<T>(0);
  const Word<T>* dividends = operands.lanes<T>(1);
  const Word<T>* divisors = operands.lanes<T>(2);
  LaneMask undefined = 0;
  for (const unsigned lane : Lanes{active}) {
    const T dividend = from_word<T>(dividends[lane]);
    const T divisor = from_word<T>(divisors[lane]);
    if (divisor == 0 || (std::is_signed_v<T> && divisor == static_cast<T>(-1) &&
                         dividend == std::numeric_limits<T>::min())) {
      undefined |= lane_bits[lane];
      result[lane] = 0;
    } else {
      result[lane] = to_word<T>(Remainder ? dividend % divisor : dividend / divisor);
    }
  }
  return undefined;
}

/// In the order of `Operator`.
template <class U, class F, class Of = Scalars<U, F>>
constexpr std::array operator_table{Compute{on_all_lanes<Of::add>},
                                    Compute{on_all_lanes<Of::subtract>},
                                    Compute{on_all_lanes<Of::multiply>},
                                    Compute{on_all_lanes<Of::bit_and>},
                                    Compute{on_all_lanes<Of::bit_or>},
                                    Compute{on_all_lanes<Of::bit_xor>},
                                    Compute{on_all_lanes<Of::shift_left>},
                                    Compute{on_all_lanes<Of::shift_right>},
                                    Compute{on_all_lanes<Of::shift_right_signed>},
                                    Compute{divide_lanes<U, false>},
                                    Compute{divide_lanes<typename Of::S, false>},
                                    Compute{divide_lanes<U, true>},
                                    Compute{divide_lanes<typename Of::S, true>},
                                    Compute{on_all_lanes<Of::float_add>},
                                    Compute{on_all_lanes<Of::float_subtract>},
                                    Compute{on_all_lanes<Of::float_multiply>},
                                    Compute{on_all_lanes<Of::float_divide>},
                                    Compute{on_all_lanes<Of::float_multiply_add>},
                                    Compute{on_all_lanes<Of::select>},
                                    Compute{on_all_lanes<Of::equal>},
                                    Compute{on_all_lanes<Of::unequal>},
                                    Compute{on_all_lanes<Of::less>},
                                    Compute{on_all_lanes<Of::at_most>},
                                    Compute{on_all_lanes<Of::less_signed>},
                                    Compute{on_all_lanes<Of::at_most_signed>},
                                    Compute{on_all_lanes<Of::float_equal>},
                                    Compute{on_all_lanes<Of::float_unequal>},
                                    Compute{on_all_lanes<Of::float_less>},
                                    Compute{on_all_lanes<Of::float_at_most>}};

template <class From, class To>
To resized(From value) {
  return static_cast<To>(value);
}

GPULAB_VECTORISED LaneMask extend_signs(Operands operands, LaneMask /*active*/,
                                        std::uint32_t lacking_bits) {
  std::uint32_t* __restrict result = operands.lanes<std::uint32_t>(0);
  const std::uint32_t* values = operands.lanes<std::uint32_t>(1);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    result[lane] = to_word(from_word<std::int32_t>(values[lane] << lacking_bits) >> lacking_bits);
  }
  return 0;
}

GPULAB_VECTORISED LaneMask index_addresses(Operands operands, LaneMask active,
                                           std::uint32_t shift) {
  Address* __restrict result = operands.lanes<Address>(0);
  const Address* addresses = operands.lanes<Address>(1);
  const std::uint64_t* indices = operands.lanes<std::uint64_t>(2);
  if (active == 1) {
    *result = moved(*addresses, *indices << shift);
    return 0;
  }
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    result[lane] = moved(addresses[lane], indices[lane] << shift);
  }
  return 0;
}

template <class T>
[[gnu::always_inline]] inline void blend(T* __restrict to, const T* from, LaneMask lanes) {
  if (lanes == 1) {
    *to = *from;
    return;
  }
  if (lanes == all_lanes) {
    for (unsigned lane = 0; lane < warp_size; lane += 8) {
      std::memcpy(to + lane, from + lane, 8 * sizeof(T));
    }
    return;
  }
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const T taken = (lanes & lane_bits[lane]) != 0 ? ~T{0} : 0;
    to[lane] = (from[lane] & taken) | (to[lane] & ~taken);
  }
}

template <class T>
[[gnu::always_inline]] inline LaneMask lanes_holding(const T* values, T wanted) {
  LaneMask lanes = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    lanes |= lane_bits[lane] & (values[lane] == wanted ? all_lanes : 0);
  }
  return lanes;
}

}  // namespace

Compute compute_of(Operator operation, bool wide) {
  const auto index = static_cast<std::size_t>(operation);
  return wide ? operator_table<std::uint64_t, double>.at(index)
              : operator_table<std::uint32_t, float>.at(index);
}

Opcode opcode_of(Operator operation) {
  if (operation == Operator::multiply || operation == Operator::bit_and) {
    return Opcode::absorbing;
  }
  if (operation >= Operator::divide && operation <= Operator::remainder_signed) {
    return Opcode::divide;
  }
  return operation == Operator::select ? Opcode::select : Opcode::compute;
}

Compute widening(bool with_sign) {
  return with_sign ? Compute{on_all_lanes<resized<std::int32_t, std::int64_t>>}
                   : Compute{on_all_lanes<resized<std::uint32_t, std::uint64_t>>};
}

Compute narrowing() { return on_all_lanes<resized<std::uint64_t, std::uint32_t>>; }
Compute sign_extension() { return extend_signs; }
Compute indexing() { return index_addresses; }

GPULAB_VECTORISED LaneMask equal_lanes(const std::uint32_t* values, std::uint32_t wanted) {
  return lanes_holding(values, wanted);
}

GPULAB_VECTORISED LaneMask equal_lanes(const std::uint64_t* values, std::uint64_t wanted) {
  return lanes_holding(values, wanted);
}

GPULAB_VECTORISED void move_lanes(std::byte* to, const std::byte* from, LaneMask lanes,
                                  uint bytes) {
  if (bytes == sizeof(std::uint64_t)) {
    blend(reinterpret_cast<std::uint64_t*>(to), reinterpret_cast<const std::uint64_t*>(from),
          lanes);
  } else {
    blend(reinterpret_cast<std::uint32_t*>(to), reinterpret_cast<const std::uint32_t*>(from),
          lanes);
  }
}

GPULAB_VECTORISED LaneMask fitting_lanes(const Address* addresses, Address start,
                                         std::uint64_t last, std::uint64_t alignment,
                                         uint* __restrict offsets) {
  const auto highest = static_cast<uint>(last);
  const auto loose_bits = static_cast<uint>(alignment - 1);
  LaneMask lanes = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint64_t offset = addresses[lane] - start;
    const auto low = static_cast<uint>(offset);
    const uint misfit =
        static_cast<uint>(offset >> 32U) | (low & loose_bits) | (low > highest ? 1U : 0U);
    offsets[lane] = low;
    lanes |= lane_bits[lane] & (misfit == 0 ? all_lanes : 0);
  }
  return lanes;
}

}  // namespace gpulab::simulator
