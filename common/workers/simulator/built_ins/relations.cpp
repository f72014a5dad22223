// The relational built-ins. Each is the set of cases in which it holds, and `detail` carries that.

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "workers/simulator/built_ins/any_scalar.hpp"
#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator::families {
namespace {
namespace relations {

// How two values can compare.
constexpr std::uint32_t less = 1U << 0;
constexpr std::uint32_t equal = 1U << 1;
constexpr std::uint32_t greater = 1U << 2;
constexpr std::uint32_t unordered = 1U << 3;

// What one value can be.
constexpr std::uint32_t finite = 1U << 0;
constexpr std::uint32_t normal = 1U << 1;
constexpr std::uint32_t infinite = 1U << 2;
constexpr std::uint32_t no_number = 1U << 3;
constexpr std::uint32_t negative = 1U << 4;

/// In a vector, truth is -1 and not 1.
constexpr std::uint32_t in_vector = 1U << 5;

template <class T>
[[gnu::always_inline]] inline std::uint32_t cases_of(T x, T y) {
  return (x < y ? less : 0) | (x == y ? equal : 0) | (x > y ? greater : 0) |
         (std::isunordered(x, y) ? unordered : 0);
}

template <class T>
[[gnu::always_inline]] inline std::uint32_t cases_of(T x) {
  using Limits = std::numeric_limits<T>;
  const T size = std::fabs(x);
  const std::uint32_t if_finite = size >= Limits::min() ? finite | normal : finite;
  return (size <= Limits::max() ? if_finite : 0) | (size > Limits::max() ? infinite : 0) |
         (std::isnan(x) ? no_number : 0) | (to_word(x) >> (8 * sizeof(T) - 1) != 0 ? negative : 0);
}

GPULAB_VECTORISED LaneMask test_floats(Operands operands, LaneMask /*active*/,
                                       std::uint32_t detail) {
  std::uint32_t* __restrict result = operands.lanes<std::uint32_t>(0);
  const std::uint32_t* x = operands.lanes<float>(1);
  const std::uint32_t truth = (detail & in_vector) != 0 ? ~0U : 1U;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    result[lane] = (cases_of(from_word<float>(x[lane])) & detail) != 0 ? truth : 0;
  }
  return 0;
}

GPULAB_VECTORISED LaneMask compare_floats(Operands operands, LaneMask /*active*/,
                                          std::uint32_t detail) {
  std::uint32_t* __restrict result = operands.lanes<std::uint32_t>(0);
  const std::uint32_t* x = operands.lanes<float>(1);
  const std::uint32_t* y = operands.lanes<float>(2);
  const std::uint32_t truth = (detail & in_vector) != 0 ? ~0U : 1U;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint32_t cases = cases_of(from_word<float>(x[lane]), from_word<float>(y[lane]));
    result[lane] = (cases & detail) != 0 ? truth : 0;
  }
  return 0;
}

template <std::size_t... Positions>
LaneMask relate_doubles(Operands operands, LaneMask active, std::uint32_t detail) {
  const bool vector = (detail & in_vector) != 0;
  const AnyRegister result{operands, 0, vector ? Scalar::i64 : Scalar::i32};
  const int truth = vector ? -1 : 1;
  for (const unsigned lane : Lanes{active}) {
    const auto cases = cases_of(from_word<double>(operands.lanes<double>(Positions)[lane])...);
    result.set_integer(lane, (cases & detail) != 0 ? truth : 0);
  }
  return 0;
}

struct Row {
  std::string_view name;
  std::string_view shape;
  std::uint32_t cases;
};

constexpr auto rows = std::to_array<Row>({
    {"isequal", "xx", equal},
    {"isfinite", "x", finite},
    {"isgreater", "xx", greater},
    {"isgreaterequal", "xx", greater | equal},
    {"isinf", "x", infinite},
    {"isless", "xx", less},
    {"islessequal", "xx", less | equal},
    {"islessgreater", "xx", less | greater},
    {"isnan", "x", no_number},
    {"isnormal", "x", normal},
    {"isnotequal", "xx", less | greater | unordered},
    {"isordered", "xx", less | equal | greater},
    {"isunordered", "xx", unordered},
    {"signbit", "x", negative},
});

/// The `detail` of `any` and `all`.
struct Vote {
  Scalar scalar;
  std::uint8_t width;
  /// How many components must be negative.
  std::uint16_t needed;
};

LaneMask count_signs(Operands operands, LaneMask active, std::uint32_t detail) {
  const auto vote = std::bit_cast<Vote>(detail);
  const std::uint64_t sign = sign_bit(vote.scalar);
  for (const unsigned lane : Lanes{active}) {
    unsigned count = 0;
    for (unsigned position = 1; position <= vote.width; ++position) {
      count += (AnyRegister{operands, position, vote.scalar}.bits(lane) & sign) != 0 ? 1U : 0U;
    }
    operands.lanes<std::int32_t>(0)[lane] = to_word(count >= vote.needed);
  }
  return 0;
}

}  // namespace relations
}  // namespace

std::optional<BuiltIn> find_relational(std::string_view name, Arguments arguments) {
  using namespace relations;
  const Type type = arguments.front();
  if ((name == "any" || name == "all") && is_signed_integer(type.scalar) &&
      has_shape(arguments, "x")) {
    const Vote vote{type.scalar, static_cast<std::uint8_t>(type.width),
                    static_cast<std::uint16_t>(name == "any" ? 1 : type.width)};
    return BuiltIn{count_signs, std::bit_cast<std::uint32_t>(vote), BuiltIn::Spread::whole};
  }
  const auto* row = find_row(relations::rows, name, arguments);
  if (row == nullptr || !is_floating(type.scalar)) {
    return std::nullopt;
  }
  const std::uint32_t detail = row->cases | (type.width > 1 ? in_vector : 0);
  const bool single = type.scalar == Scalar::f32;
  if (arguments.size() == 1) {
    return BuiltIn{single ? test_floats : relate_doubles<1>, detail};
  }
  return BuiltIn{single ? compare_floats : relate_doubles<1, 2>, detail};
}

}  // namespace gpulab::simulator::families
