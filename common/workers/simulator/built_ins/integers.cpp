// The integer built-ins. Each has one slow definition for all types, and the much used ones also
// have quick ones for the common types.

#include <algorithm>
#include <array>
#include <bit>

#include "workers/simulator/built_ins/any_scalar.hpp"
#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator::families {
namespace {
namespace integers {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

/// One lane's arguments. Those that a built-in lacks repeat its last one.
struct Call {
  Exact x;
  Exact y;
  Exact z;
  Scalar scalar;

  [[nodiscard]] uint64_t pattern(Exact value) const {
    return static_cast<uint64_t>(value) & used_bits(scalar);
  }

  /// Unsigned, because the product of two `ulong` needs all 128 bits.
  [[nodiscard]] __uint128_t product() const {
    return static_cast<__uint128_t>(x) * static_cast<__uint128_t>(y);
  }
};

Exact high_half(const Call& call) {
  return static_cast<Exact>(call.product() >> bits_in(call.scalar));
}

Exact saturated_multiply_add(const Call& call) {
  if (call.scalar == Scalar::u64 && high_half(call) != 0) {
    return highest_of(call.scalar);
  }
  return saturate(static_cast<Exact>(call.product()) + call.z, call.scalar);
}

Exact leading_zeros(const Call& call) {
  return std::countl_zero(call.pattern(call.x)) - (64 - Exact{bits_in(call.scalar)});
}

Exact rotated(const Call& call) {
  const unsigned bits = bits_in(call.scalar);
  const __uint128_t shifted = __uint128_t{call.pattern(call.x)} << (call.pattern(call.y) % bits);
  return static_cast<Exact>(shifted | shifted >> bits);
}

Exact joined(const Call& call) { return call.x << bits_in(call.scalar) | call.pattern(call.y); }

struct Row {
  std::string_view name;
  std::string_view shape;
  Exact (*function)(const Call&);
};

constexpr auto rows = std::to_array<Row>({
    {"abs", "x", [](const Call& call) { return std::max(call.x, -call.x); }},
    {"abs_diff", "xx", [](const Call& call) { return std::max(call.x - call.y, call.y - call.x); }},
    {"add_sat", "xx", [](const Call& call) { return saturate(call.x + call.y, call.scalar); }},
    {"clamp", "xxx", [](const Call& call) { return std::min(std::max(call.x, call.y), call.z); }},
    {"clz", "x", leading_zeros},
    {"hadd", "xx", [](const Call& call) { return (call.x + call.y) >> 1; }},
    {"mad_hi", "xxx", [](const Call& call) { return high_half(call) + call.z; }},
    {"mad_sat", "xxx", saturated_multiply_add},
    {"max", "xx", [](const Call& call) { return std::max(call.x, call.y); }},
    {"min", "xx", [](const Call& call) { return std::min(call.x, call.y); }},
    {"mul_hi", "xx", high_half},
    {"popcount", "x", [](const Call& call) { return Exact{std::popcount(call.pattern(call.x))}; }},
    {"rhadd", "xx", [](const Call& call) { return (call.x + call.y + 1) >> 1; }},
    {"rotate", "xx", rotated},
    {"sub_sat", "xx", [](const Call& call) { return saturate(call.x - call.y, call.scalar); }},
    {"upsample", "xu", joined},
});

LaneMask run_row(Operands operands, LaneMask active, uint32_t detail) {
  const auto [index, scalar, arguments] = std::bit_cast<RowAndScalar>(detail);
  const Row& row = rows[index];
  // `Scalar` lists the type of twice the size two places later.
  const auto doubled = static_cast<Scalar>(static_cast<unsigned>(scalar) + 2);
  const AnyRegister result{operands, 0, row.function == joined ? doubled : scalar};
  const AnyRegister x{operands, 1, scalar};
  const AnyRegister y{operands, std::min<std::size_t>(2, arguments), scalar};
  const AnyRegister z{operands, arguments, scalar};
  for (const unsigned lane : Lanes{active}) {
    const Call call{x.integer(lane), y.integer(lane), z.integer(lane), scalar};
    result.set_integer(lane, row.function(call));
  }
  return 0;
}

template <class T>
T smaller(T x, T y) {
  return y < x ? y : x;
}

template <class T>
T larger(T x, T y) {
  return x < y ? y : x;
}

template <class T>
T clamp(T x, T low, T high) {
  return smaller(larger(x, low), high);
}

template <class T>
uint32_t difference(T x, T y) {
  return to_word(larger(x, y)) - to_word(smaller(x, y));
}

uint32_t magnitude(int32_t x) { return x < 0 ? 0 - to_word(x) : to_word(x); }

template <class T>
T ones(T x) {
  return static_cast<T>(std::popcount(x));
}

uint32_t zeros_before(uint32_t x) { return static_cast<uint32_t>(std::countl_zero(x)); }
uint32_t rotate(uint32_t x, uint32_t by) { return x << (by & 31) | x >> ((0 - by) & 31); }
uint32_t upper_product(uint32_t x, uint32_t y) {
  return static_cast<uint32_t>(uint64_t{x} * y >> 32);
}
uint32_t mean_down(uint32_t x, uint32_t y) { return (x & y) + ((x ^ y) >> 1); }
uint32_t mean_up(uint32_t x, uint32_t y) { return (x | y) - ((x ^ y) >> 1); }
uint32_t subtract_to_zero(uint32_t x, uint32_t y) { return larger(x, y) - y; }

template <uint32_t Highest>
uint32_t add_up_to(uint32_t x, uint32_t y) {
  return x + smaller(y, Highest - x);
}

// OpenCL lets each device choose what happens to larger factors. This drops their upper bits.
template <class T>
uint32_t multiply_24(T x, T y) {
  return to_word<T>(x << 8 >> 8) * to_word<T>(y << 8 >> 8);
}

template <class T>
uint32_t multiply_add_24(T x, T y, T z) {
  return multiply_24(x, y) + to_word(z);
}

/// A bit for each type.
using Scalars = unsigned;

constexpr Scalars only(Scalar scalar) { return 1U << static_cast<unsigned>(scalar); }

constexpr Scalars both_ints = only(Scalar::i32) | only(Scalar::u32);
/// A lane holds these as it holds a `uint` of the same value.
constexpr Scalars up_to_uint = only(Scalar::u8) | only(Scalar::u16) | only(Scalar::u32);

struct QuickRow {
  std::string_view name;
  std::string_view shape;
  Scalars scalars;
  Compute compute;
};

constexpr auto quick_rows = std::to_array<QuickRow>({
    {"abs", "x", only(Scalar::i32), on_all_lanes<magnitude>},
    {"abs_diff", "xx", only(Scalar::i32), on_all_lanes<difference<int32_t>>},
    {"abs_diff", "xx", up_to_uint, on_all_lanes<difference<uint32_t>>},
    {"add_sat", "xx", only(Scalar::u8), on_all_lanes<add_up_to<0xff>>},
    {"add_sat", "xx", only(Scalar::u32), on_all_lanes<add_up_to<0xffffffff>>},
    {"clamp", "xxx", only(Scalar::i32), on_all_lanes<clamp<int32_t>>},
    {"clamp", "xxx", up_to_uint, on_all_lanes<clamp<uint32_t>>},
    {"clamp", "xxx", only(Scalar::i64), on_all_lanes<clamp<int64_t>>},
    {"clamp", "xxx", only(Scalar::u64), on_all_lanes<clamp<uint64_t>>},
    {"clz", "x", both_ints, on_all_lanes<zeros_before>},
    {"hadd", "xx", up_to_uint, on_all_lanes<mean_down>},
    {"mad24", "xxx", only(Scalar::i32), on_all_lanes<multiply_add_24<int32_t>>},
    {"mad24", "xxx", only(Scalar::u32), on_all_lanes<multiply_add_24<uint32_t>>},
    {"max", "xx", only(Scalar::i32), on_all_lanes<larger<int32_t>>},
    {"max", "xx", up_to_uint, on_all_lanes<larger<uint32_t>>},
    {"max", "xx", only(Scalar::i64), on_all_lanes<larger<int64_t>>},
    {"max", "xx", only(Scalar::u64), on_all_lanes<larger<uint64_t>>},
    {"min", "xx", only(Scalar::i32), on_all_lanes<smaller<int32_t>>},
    {"min", "xx", up_to_uint, on_all_lanes<smaller<uint32_t>>},
    {"min", "xx", only(Scalar::i64), on_all_lanes<smaller<int64_t>>},
    {"min", "xx", only(Scalar::u64), on_all_lanes<smaller<uint64_t>>},
    {"mul24", "xx", only(Scalar::i32), on_all_lanes<multiply_24<int32_t>>},
    {"mul24", "xx", only(Scalar::u32), on_all_lanes<multiply_24<uint32_t>>},
    {"mul_hi", "xx", only(Scalar::u32), on_all_lanes<upper_product>},
    {"popcount", "x", up_to_uint | both_ints, on_all_lanes<ones<uint32_t>>},
    {"popcount", "x", only(Scalar::i64) | only(Scalar::u64), on_all_lanes<ones<uint64_t>>},
    {"rhadd", "xx", up_to_uint, on_all_lanes<mean_up>},
    {"rotate", "xx", both_ints, on_all_lanes<rotate>},
    {"sub_sat", "xx", up_to_uint, on_all_lanes<subtract_to_zero>},
});

}  // namespace integers
}  // namespace

std::optional<BuiltIn> find_integer(std::string_view name, Arguments arguments) {
  const Scalar scalar = arguments.front().scalar;
  for (const integers::QuickRow& row : integers::quick_rows) {
    if ((row.scalars & integers::only(scalar)) != 0 && row.name == name &&
        has_shape(arguments, row.shape)) {
      return BuiltIn{row.compute};
    }
  }
  const auto* row = find_row(integers::rows, name, arguments);
  if (row == nullptr || is_floating(scalar) || (name == "upsample" && bytes_in(scalar) == 8)) {
    return std::nullopt;
  }
  const RowAndScalar chosen{static_cast<std::uint16_t>(row - integers::rows.data()), scalar,
                            static_cast<std::uint8_t>(arguments.size())};
  return BuiltIn{integers::run_row, std::bit_cast<std::uint32_t>(chosen)};
}

}  // namespace gpulab::simulator::families
