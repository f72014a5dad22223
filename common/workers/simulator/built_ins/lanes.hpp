#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "protocol/warp_costs.hpp"

// A register holds one scalar for each work-item of a warp. This spreads a scalar function over it.
namespace gpulab::simulator {

/// A bit for each lane.
using LaneMask = std::uint32_t;
constexpr LaneMask all_lanes = ~LaneMask{0};

/// A register's place in its warp's file, in bytes.
using Register = std::uint32_t;

/// How a lane stores a `T`: its bits, extended with zeros to 32 or 64.
template <class T>
using Word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T>
constexpr T from_word(Word<T> word) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(word);
  } else {
    return static_cast<T>(word);
  }
}

template <class T>
constexpr Word<T> to_word(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Word<T>>(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? 1 : 0;
  } else {
    return static_cast<std::make_unsigned_t<T>>(value);
  }
}

/// `for (unsigned lane : Lanes{mask})` goes through the lanes of a mask, from the lowest.
struct Lanes {
  LaneMask left;

  [[nodiscard]] Lanes begin() const { return *this; }
  [[nodiscard]] static Lanes end() { return {0}; }
  bool operator==(const Lanes&) const = default;
  unsigned operator*() const { return static_cast<unsigned>(std::countr_zero(left)); }
  void operator++() { left &= left - 1; }
};

constexpr bool has_lane(LaneMask mask, unsigned lane) { return (mask >> lane & 1U) != 0; }

/// Quick for the usual masks, also on a processor that cannot count bits.
constexpr unsigned lane_count(LaneMask mask) {
  return mask == all_lanes ? warp_size : mask == 1 ? 1 : static_cast<unsigned>(std::popcount(mask));
}

/// From a table, because a compiler can then use vector instructions.
inline constexpr std::array<LaneMask, warp_size> lane_bits = [] {
  std::array<LaneMask, warp_size> bits{};
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    bits[lane] = LaneMask{1} << lane;
  }
  return bits;
}();

/// The registers of one instruction: its results, then its arguments. No result is an argument too.
struct Operands {
  std::byte* file;
  const Register* registers;

  template <class T>
  [[nodiscard]] Word<T>* lanes(std::size_t position) const {
    return reinterpret_cast<Word<T>*>(file + registers[position]);
  }
};

/// Computes an instruction for a warp, and returns the lanes whose result OpenCL leaves undefined.
/// Lanes that are not active hold any bits, which must do no harm, and may get any result.
/// `detail` is a number that was fixed with the function, such as a vector's width.
using Compute = LaneMask (*)(Operands operands, LaneMask active, std::uint32_t detail);

// The loader picks the copy that fits the processor. Clang cannot do that for a template.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define GPULAB_VECTORISED [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define GPULAB_VECTORISED
#endif

template <auto Function, class Result, class... Arguments>
[[gnu::always_inline]] inline void apply_to_lanes(LaneMask active, Word<Result>* __restrict result,
                                                  const Word<Arguments>*... arguments) {
  // Kernels that are meant for a CPU have groups of one work-item.
  if (active == 1) {
    *result = to_word<Result>(Function(from_word<Arguments>(*arguments)...));
    return;
  }
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    result[lane] = to_word<Result>(Function(from_word<Arguments>(arguments[lane])...));
  }
}

template <auto Function, class Result, class... Arguments, std::size_t... Positions>
[[gnu::always_inline]] inline void apply_to_operands(Result (* /*signature*/)(Arguments...),
                                                     Operands operands, LaneMask active,
                                                     std::index_sequence<Positions...> /*all*/) {
  apply_to_lanes<Function, Result, Arguments...>(active, operands.lanes<Result>(0),
                                                 operands.lanes<Arguments>(Positions + 1)...);
}

template <class Result, class... Arguments>
constexpr auto positions_of(Result (* /*signature*/)(Arguments...)) {
  return std::index_sequence_for<Arguments...>{};
}

/// The `Compute` of a cheap scalar function: it runs on all lanes, as vector instructions.
template <auto Function>
GPULAB_VECTORISED LaneMask on_all_lanes(Operands operands, LaneMask active,
                                        std::uint32_t /*detail*/) {
  apply_to_operands<Function>(Function, operands, active, positions_of(Function));
  return 0;
}

}  // namespace gpulab::simulator
