// Conversions between scalar types. None changes the processor's rounding mode.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "workers/simulator/built_ins/any_scalar.hpp"
#include "workers/simulator/built_ins/families.hpp"
#include "workers/simulator/built_ins/half.hpp"

namespace gpulab::simulator::families {
namespace {
namespace conversions {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

static_assert(std::numeric_limits<long double>::digits >= 64, "it must hold any ulong");

/// The `detail` of every conversion.
struct Request {
  Scalar from;
  Scalar to;
  Rounding rounding;
  bool saturated;
};

template <class T>
[[gnu::always_inline]] inline T whole(T x, Rounding rounding) {
  switch (rounding) {
    case Rounding::to_nearest_even:
      return std::nearbyint(x);
    case Rounding::upward:
      return std::ceil(x);
    case Rounding::downward:
      return std::floor(x);
    default:
      return std::trunc(x);
  }
}

/// Takes the nearest `T`, and steps back if that lies on the wrong side.
template <class T>
T rounded(long double exact, Rounding rounding) {
  constexpr T infinity = std::numeric_limits<T>::infinity();
  const T nearest = static_cast<T>(exact);
  if (rounding == Rounding::toward_zero) {
    rounding = exact < 0 ? Rounding::upward : Rounding::downward;
  }
  if (rounding == Rounding::upward && nearest < exact) {
    return std::nextafter(nearest, infinity);
  }
  if (rounding == Rounding::downward && nearest > exact) {
    return std::nextafter(nearest, -infinity);
  }
  return nearest;
}

double floating_in(const AnyRegister& source, unsigned lane) {
  return source.scalar == Scalar::f16
             ? float_from_half(static_cast<std::uint16_t>(source.bits(lane)))
             : source.real(lane);
}

LaneMask any_to_floating(Operands operands, LaneMask active, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const AnyRegister result{operands, 0, request.to};
  const AnyRegister source{operands, 1, request.from};
  for (const unsigned lane : Lanes{active}) {
    const long double exact = is_floating(request.from)
                                  ? floating_in(source, lane)
                                  : static_cast<long double>(source.integer(lane));
    if (request.to == Scalar::f16) {
      result.set_integer(lane, half_from_double(static_cast<double>(exact), request.rounding));
    } else if (request.to == Scalar::f32) {
      result.set_real(lane, rounded<float>(exact, request.rounding));
    } else {
      result.set_real(lane, rounded<double>(exact, request.rounding));
    }
  }
  return 0;
}

LaneMask floating_to_integer(Operands operands, LaneMask active, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const AnyRegister result{operands, 0, request.to};
  const AnyRegister source{operands, 1, request.from};
  LaneMask outside = 0;
  for (const unsigned lane : Lanes{active}) {
    const double value = whole(floating_in(source, lane), request.rounding);
    const bool number = !std::isnan(value);
    const Exact exact = number ? static_cast<Exact>(std::clamp(value, -0x1p65, 0x1p65)) : 0;
    const Exact nearest = saturate(exact, request.to);
    result.set_integer(lane, nearest);
    outside |= number && nearest == exact ? 0 : lane_bits[lane];
  }
  return request.saturated ? 0 : outside;
}

LaneMask saturate_integer(Operands operands, LaneMask active, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const AnyRegister result{operands, 0, request.to};
  const AnyRegister source{operands, 1, request.from};
  for (const unsigned lane : Lanes{active}) {
    result.set_integer(lane, saturate(source.integer(lane), request.to));
  }
  return 0;
}

/// What the quick conversions need to know of an integer type. A table is faster than a `switch`.
struct Format {
  uint64_t used;
  uint64_t sign;
  /// The lowest value, and the one after the highest.
  float start;
  float end;
};

constexpr auto formats = [] {
  std::array<Format, 8> table{};
  for (std::size_t index = 0; index < table.size(); ++index) {
    const auto scalar = static_cast<Scalar>(index);
    table[index] = {used_bits(scalar), sign_bit(scalar), static_cast<float>(lowest_of(scalar)),
                    static_cast<float>(highest_of(scalar) + 1)};
  }
  return table;
}();

constexpr const Format& format_of(Scalar scalar) {
  return formats[static_cast<std::size_t>(scalar)];
}

/// Extends or cuts. `From` and `To` are the words that hold the two types.
template <class From, class To>
GPULAB_VECTORISED LaneMask resize(Operands operands, LaneMask /*active*/, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const auto sign = static_cast<To>(format_of(request.from).sign);
  const auto used = static_cast<To>(format_of(request.to).used);
  To* __restrict result = operands.lanes<To>(0);
  const From* source = operands.lanes<From>(1);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    result[lane] = ((static_cast<To>(source[lane]) ^ sign) - sign) & used;
  }
  return 0;
}

/// Between types of up to 32 bits. `T` holds every value of the source's type.
template <class T>
GPULAB_VECTORISED LaneMask saturate_word(Operands operands, LaneMask /*active*/, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const Format& to = format_of(request.to);
  const auto sign = static_cast<uint32_t>(format_of(request.from).sign);
  const auto used = static_cast<uint32_t>(to.used);
  const T low = std::is_signed_v<T> ? static_cast<T>(0 - to.sign) : 0;
  const auto high =
      static_cast<T>(std::min<uint64_t>(to.used - to.sign, std::numeric_limits<T>::max()));
  uint32_t* __restrict result = operands.lanes<uint32_t>(0);
  const uint32_t* source = operands.lanes<uint32_t>(1);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const auto value = static_cast<T>((source[lane] ^ sign) - sign);
    const T raised = value < low ? low : value;
    result[lane] = to_word(raised > high ? high : raised) & used;
  }
  return 0;
}

/// To a type of up to 32 bits, whose values `T` holds.
template <class T, Rounding Mode>
GPULAB_VECTORISED LaneMask float_to_word(Operands operands, LaneMask active, uint32_t detail) {
  const auto request = std::bit_cast<Request>(detail);
  const Format to = format_of(request.to);
  const auto lowest = static_cast<uint32_t>(to.sign);
  const auto highest = static_cast<uint32_t>(to.used - to.sign);
  const auto used = static_cast<uint32_t>(to.used);
  uint32_t* __restrict result = operands.lanes<uint32_t>(0);
  const uint32_t* source = operands.lanes<float>(1);
  const LaneMask* bits = lane_bits.data();
  LaneMask fitting = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const float value = whole(from_word<float>(source[lane]), Mode);
    // Masks in place of branches, so that the loop becomes vector instructions.
    const uint32_t from_start = value >= to.start ? ~0U : 0U;
    const uint32_t before_end = value < to.end ? ~0U : 0U;
    const uint32_t fits = from_start & before_end;
    const uint32_t inside = to_word(static_cast<T>(from_word<float>(to_word(value) & fits)));
    result[lane] = (inside & used) | (before_end & ~fits & lowest) | (from_start & ~fits & highest);
    fitting |= fits & bits[lane];
  }
  return request.saturated ? 0 : active & ~fitting;
}

template <class T>
constexpr std::array<Compute, 4> float_to_word_by_rounding{
    float_to_word<T, Rounding::to_nearest_even>, float_to_word<T, Rounding::toward_zero>,
    float_to_word<T, Rounding::upward>, float_to_word<T, Rounding::downward>};

template <class From, class To>
To cast(From value) {
  return static_cast<To>(value);
}

/// For the rounding to nearest. Null where the pair of types is rare.
Compute quick_to_floating(Scalar from, Scalar to) {
  struct Row {
    Scalar from;
    Scalar to;
    Compute compute;
  };
  // A lane holds a `uchar` or a `ushort` as it holds an `int` of the same value.
  static constexpr auto rows = std::to_array<Row>({
      {Scalar::i8, Scalar::f32, on_all_lanes<cast<std::int8_t, float>>},
      {Scalar::u8, Scalar::f32, on_all_lanes<cast<int32_t, float>>},
      {Scalar::i16, Scalar::f32, on_all_lanes<cast<std::int16_t, float>>},
      {Scalar::u16, Scalar::f32, on_all_lanes<cast<int32_t, float>>},
      {Scalar::i32, Scalar::f32, on_all_lanes<cast<int32_t, float>>},
      {Scalar::u32, Scalar::f32, on_all_lanes<cast<uint32_t, float>>},
      {Scalar::i64, Scalar::f32, on_all_lanes<cast<int64_t, float>>},
      {Scalar::u64, Scalar::f32, on_all_lanes<cast<uint64_t, float>>},
      {Scalar::f16, Scalar::f32, on_all_lanes<float_from_half>},
      {Scalar::f64, Scalar::f32, on_all_lanes<cast<double, float>>},
      {Scalar::i32, Scalar::f64, on_all_lanes<cast<int32_t, double>>},
      {Scalar::f32, Scalar::f64, on_all_lanes<cast<float, double>>},
  });
  for (const Row& row : rows) {
    if (row.from == from && row.to == to) {
      return row.compute;
    }
  }
  return nullptr;
}

Compute between_integers(Request request) {
  const bool from_long = bytes_in(request.from) == 8;
  const bool to_long = bytes_in(request.to) == 8;
  if (request.saturated) {
    if (from_long || to_long) {
      return saturate_integer;
    }
    return request.from == Scalar::u32 ? saturate_word<uint32_t> : saturate_word<int32_t>;
  }
  if (from_long) {
    return to_long ? resize<uint64_t, uint64_t> : resize<uint64_t, uint32_t>;
  }
  return to_long ? resize<uint32_t, uint64_t> : resize<uint32_t, uint32_t>;
}

Compute compute_for(Request request) {
  if (is_floating(request.to)) {
    const bool exact = bytes_in(request.from) < bytes_in(request.to);
    const Compute quick = exact || request.rounding == Rounding::to_nearest_even
                              ? quick_to_floating(request.from, request.to)
                              : nullptr;
    return quick != nullptr ? quick : any_to_floating;
  }
  if (!is_floating(request.from)) {
    return between_integers(request);
  }
  if (request.from != Scalar::f32 || bytes_in(request.to) == 8) {
    return floating_to_integer;
  }
  const auto mode = static_cast<std::size_t>(request.rounding);
  return request.to == Scalar::u32 ? float_to_word_by_rounding<uint32_t>[mode]
                                   : float_to_word_by_rounding<int32_t>[mode];
}

std::optional<Scalar> scalar_named(std::string_view name) {
  // In the order of `Scalar`.
  constexpr std::array<std::string_view, 11> names{"char", "uchar", "short", "ushort",
                                                   "int",  "uint",  "long",  "ulong",
                                                   "half", "float", "double"};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) {
      return static_cast<Scalar>(index);
    }
  }
  return std::nullopt;
}

}  // namespace conversions
}  // namespace

std::optional<BuiltIn> find_conversion(std::string_view name, Arguments arguments) {
  constexpr std::string_view prefix = "convert_";
  if (!name.starts_with(prefix) || !has_shape(arguments, "x")) {
    return std::nullopt;
  }
  name.remove_prefix(prefix.size());
  const auto to = conversions::scalar_named(name.substr(0, name.find_first_of("_123468")));
  if (!to) {
    return std::nullopt;
  }
  const Rounding usual = is_floating(*to) ? Rounding::to_nearest_even : Rounding::toward_zero;
  return conversion(arguments.front().scalar, *to, rounding_in(name).value_or(usual),
                    name.find("_sat") != std::string_view::npos);
}

}  // namespace gpulab::simulator::families

namespace gpulab::simulator {

BuiltIn conversion(Scalar from, Scalar to, Rounding rounding, bool saturated) {
  const families::conversions::Request request{from, to, rounding, saturated};
  return {families::conversions::compute_for(request), std::bit_cast<std::uint32_t>(request)};
}

}  // namespace gpulab::simulator
