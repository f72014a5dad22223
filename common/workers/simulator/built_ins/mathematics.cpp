// The floating-point built-ins that need the C library. A `float` is computed as a `double` and
// then rounded. That hides the last bit of the library, which differs between machines.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "workers/simulator/built_ins/any_scalar.hpp"
#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator::families {
namespace {
namespace mathematics {

constexpr long double pi = std::numbers::pi_v<long double>;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

double in_half_turns(long double angle) { return static_cast<double>(angle / pi); }

/// For 0 <= x <= 1/2. The callers reduce x first, which is exact, and multiply by pi only then.
long double small_sine(double x) { return std::sin(pi * x); }

long double sine_of_half_turns(double x) {
  const double turn = std::fmod(std::fabs(x), 2);
  const double half = turn > 1 ? turn - 1 : turn;
  const long double size = small_sine(std::min(half, 1 - half));
  return (turn > 1) != std::signbit(x) ? -size : size;
}

long double cosine_of_half_turns(double x) {
  const double half = std::fabs(std::remainder(x, 2));
  if (half < 0.25) {
    return std::cos(pi * half);
  }
  return half > 0.5 ? -small_sine(half - 0.5) : small_sine(0.5 - half);
}

// The signs of the two zeros above are those that give `tanpi` its zeros and infinities.
double tangent_of_half_turns(double x) {
  return static_cast<double>(sine_of_half_turns(x) / cosine_of_half_turns(x));
}

double power_of_positive(double x, double y) {
  const bool no_limit = ((x == 0 || x == infinity) && y == 0) || (x == 1 && std::isinf(y));
  if (x < 0 || no_limit || std::isnan(x) || std::isnan(y)) {
    return not_a_number;
  }
  return std::pow(std::fabs(x), y);
}

double nth_root(double x, double n) {
  const bool odd = std::fmod(n, 2) != 0;
  if (n == 0 || (x < 0 && !odd)) {
    return not_a_number;
  }
  // In a `double`, the error of 1 / n would grow to hundreds of units in the last place.
  const auto size = static_cast<double>(std::pow(std::fabs(static_cast<long double>(x)), 1.0L / n));
  return odd ? std::copysign(size, x) : size;
}

double larger_in_size(double x, double y) {
  if (std::fabs(x) == std::fabs(y)) {
    return std::max(x, y);
  }
  return std::fabs(x) > std::fabs(y) || std::isnan(y) ? x : y;
}

double smaller_in_size(double x, double y) {
  if (std::fabs(x) == std::fabs(y)) {
    return std::min(x, y);
  }
  return std::fabs(x) < std::fabs(y) || std::isnan(y) ? x : y;
}

// FP_ILOGB0 and FP_ILOGBNAN are as Clang defines them for OpenCL, and not as the host does.
double exponent_of(double x) {
  if (x == 0) {
    return std::numeric_limits<std::int32_t>::min();
  }
  return std::isfinite(x) ? std::ilogb(x) : std::numeric_limits<std::int32_t>::max();
}

/// What a built-in returns, and what it stores through its pointer.
struct Pair {
  double returned;
  double stored;
};

Pair fraction_and_floor(double x, double /*unused*/, Scalar scalar) {
  if (x == 0 || std::isinf(x)) {
    return {std::copysign(0.0, x), x};
  }
  const double below_one = scalar == Scalar::f32 ? 1 - 0x1p-24 : 1 - 0x1p-53;
  return {std::min(x - std::floor(x), below_one), std::floor(x)};
}

Pair fraction_and_whole(double x, double /*unused*/, Scalar /*scalar*/) {
  double whole = 0;
  const double fraction = std::modf(x, &whole);
  return {fraction, whole};
}

Pair mantissa_and_exponent(double x, double /*unused*/, Scalar /*scalar*/) {
  int exponent = 0;
  const double mantissa = std::isfinite(x) ? std::frexp(x, &exponent) : x;
  return {mantissa, static_cast<double>(exponent)};
}

// `lgamma` itself writes to a global variable, so threads could not share it.
Pair log_gamma_and_sign(double x, double /*unused*/, Scalar /*scalar*/) {
  int sign = 0;
  const double logarithm = ::lgamma_r(x, &sign);
  const bool pole = x <= 0 && x == std::floor(x);
  return {logarithm, pole ? 0.0 : sign};
}

Pair sine_and_cosine(double x, double /*unused*/, Scalar /*scalar*/) {
  return {std::sin(x), std::cos(x)};
}

// OpenCL wants seven bits of the quotient, and C's `remquo` gives only three.
Pair remainder_and_quotient(double x, double y, Scalar /*scalar*/) {
  const double rest = std::remainder(x, y);
  if (std::isnan(rest)) {
    return {rest, 0};
  }
  const double divisor = std::fabs(y);
  const double reduced = std::fmod(std::fabs(x), 128 * divisor);
  const double left_over = std::signbit(x) ? -rest : rest;
  const double quotient = std::fmod(std::round(reduced / divisor - left_over / divisor), 128);
  return {rest, std::signbit(x) == std::signbit(y) ? quotient : -quotient};
}

struct UnaryRow {
  std::string_view name;
  double (*function)(double);
  bool gives_int = false;
  static constexpr std::string_view shape = "x";
};

constexpr auto unary_rows = std::to_array<UnaryRow>({
    {"acos", ::acos},
    {"acosh", ::acosh},
    {"acospi", [](double x) { return in_half_turns(::acosl(x)); }},
    {"asin", ::asin},
    {"asinh", ::asinh},
    {"asinpi", [](double x) { return in_half_turns(::asinl(x)); }},
    {"atan", ::atan},
    {"atanh", ::atanh},
    {"atanpi", [](double x) { return in_half_turns(::atanl(x)); }},
    // The library's `cbrt` for a `double` is less exact than OpenCL allows.
    {"cbrt", [](double x) { return static_cast<double>(::cbrtl(x)); }},
    {"cos", ::cos},
    {"cosh", ::cosh},
    {"cospi", [](double x) { return static_cast<double>(cosine_of_half_turns(x)); }},
    {"degrees", [](double x) { return x * static_cast<double>(180 / pi); }},
    {"erf", ::erf},
    {"erfc", ::erfc},
    {"exp", ::exp},
    {"exp10", [](double x) { return std::pow(10.0, x); }},
    {"exp2", ::exp2},
    {"expm1", ::expm1},
    {"ilogb", exponent_of, true},
    {"lgamma", [](double x) { return log_gamma_and_sign(x, 0, Scalar::f64).returned; }},
    {"log", ::log},
    {"log10", ::log10},
    {"log1p", ::log1p},
    {"log2", ::log2},
    {"logb", ::logb},
    {"radians", [](double x) { return x * static_cast<double>(pi / 180); }},
    {"round", ::round},
    {"sin", ::sin},
    {"sinh", ::sinh},
    {"sinpi", [](double x) { return static_cast<double>(sine_of_half_turns(x)); }},
    {"tan", ::tan},
    {"tanh", ::tanh},
    {"tanpi", tangent_of_half_turns},
    {"tgamma", ::tgamma},
});

struct BinaryRow {
  std::string_view name;
  std::string_view shape;
  double (*function)(double, double);
};

constexpr auto binary_rows = std::to_array<BinaryRow>({
    {"atan2", "xx", ::atan2},
    {"atan2pi", "xx", [](double y, double x) { return in_half_turns(::atan2l(y, x)); }},
    {"fdim", "xx", ::fdim},
    {"fmod", "xx", ::fmod},
    {"hypot", "xx", ::hypot},
    {"ldexp", "xi", [](double x, double n) { return std::ldexp(x, static_cast<int>(n)); }},
    {"maxmag", "xx", larger_in_size},
    {"minmag", "xx", smaller_in_size},
    {"pow", "xx", ::pow},
    {"pown", "xi", ::pow},
    {"powr", "xx", power_of_positive},
    {"remainder", "xx", ::remainder},
    {"rootn", "xi", nth_root},
});

struct PairRow {
  std::string_view name;
  std::string_view shape;
  Pair (*function)(double, double, Scalar);
};

constexpr auto pair_rows = std::to_array<PairRow>({
    {"fract", "xX", fraction_and_floor},
    {"frexp", "xI", mantissa_and_exponent},
    {"lgamma_r", "xI", log_gamma_and_sign},
    {"modf", "xX", fraction_and_whole},
    {"remquo", "xxI", remainder_and_quotient},
    {"sincos", "xX", sine_and_cosine},
});

LaneMask run_unary(Operands operands, LaneMask active, std::uint32_t detail) {
  const auto chosen = std::bit_cast<RowAndScalar>(detail);
  const UnaryRow& row = unary_rows[chosen.row];
  const AnyRegister result{operands, 0, row.gives_int ? Scalar::i32 : chosen.scalar};
  const AnyRegister x{operands, 1, chosen.scalar};
  for (const unsigned lane : Lanes{active}) {
    result.set_real(lane, row.function(x.real(lane)));
  }
  return 0;
}

LaneMask run_binary(Operands operands, LaneMask active, std::uint32_t detail) {
  const auto chosen = std::bit_cast<RowAndScalar>(detail);
  const BinaryRow& row = binary_rows[chosen.row];
  const AnyRegister result{operands, 0, chosen.scalar};
  const AnyRegister x{operands, 1, chosen.scalar};
  const AnyRegister y{operands, 2, row.shape.back() == 'i' ? Scalar::i32 : chosen.scalar};
  for (const unsigned lane : Lanes{active}) {
    result.set_real(lane, row.function(x.real(lane), y.real(lane)));
  }
  return 0;
}

LaneMask run_pair(Operands operands, LaneMask active, std::uint32_t detail) {
  const auto chosen = std::bit_cast<RowAndScalar>(detail);
  const PairRow& row = pair_rows[chosen.row];
  const AnyRegister returned{operands, 0, chosen.scalar};
  const AnyRegister stored{operands, 1, row.shape.back() == 'I' ? Scalar::i32 : chosen.scalar};
  const AnyRegister x{operands, 2, chosen.scalar};
  const AnyRegister last{operands, chosen.arguments, chosen.scalar};
  for (const unsigned lane : Lanes{active}) {
    const Pair pair = row.function(x.real(lane), last.real(lane), chosen.scalar);
    returned.set_real(lane, pair.returned);
    stored.set_real(lane, pair.stored);
  }
  return 0;
}

/// The `half_` and `native_` forms may be less exact than the plain one, but need not be.
std::string_view plain_name(std::string_view name) {
  const std::string_view rest = name.substr(name.find('_') + 1);
  if (name.starts_with("half_") || name.starts_with("native_")) {
    for (const std::string_view plain :
         {"cos", "exp", "exp10", "exp2", "log", "log10", "log2", "powr", "sin", "tan"}) {
      if (rest == plain) {
        return rest;
      }
    }
  }
  return name;
}

}  // namespace mathematics
}  // namespace

std::optional<BuiltIn> find_mathematical(std::string_view name, Arguments arguments) {
  using namespace mathematics;
  const Scalar scalar = arguments.front().scalar;
  if (!is_floating(scalar)) {
    return std::nullopt;
  }
  if (scalar == Scalar::f32) {
    name = plain_name(name);
  }
  const auto built_in = [&](Compute compute, std::ptrdiff_t row) {
    const RowAndScalar chosen{static_cast<std::uint16_t>(row), scalar,
                              static_cast<std::uint8_t>(arguments.size())};
    return BuiltIn{compute, std::bit_cast<std::uint32_t>(chosen)};
  };
  if (const auto* row = find_row(unary_rows, name, arguments)) {
    return built_in(run_unary, row - unary_rows.data());
  }
  if (const auto* row = find_row(binary_rows, name, arguments)) {
    return built_in(run_binary, row - binary_rows.data());
  }
  if (const auto* row = find_row(pair_rows, name, arguments)) {
    return built_in(run_pair, row - pair_rows.data());
  }
  return std::nullopt;
}

}  // namespace gpulab::simulator::families
