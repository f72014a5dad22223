// Every built-in and operator of OpenCL C 1.2 that only computes or moves values, at every type and
// width. What involves rounding is held against a reference in `long double`, within the bounds of
// the specification's section 7.4. All else must give what PoCL gives.
//
// PoCL 3.1 is no witness for the mathematics. Its `sin`, `cos` and `tan` of a vector go wrong once
// one component is huge, and its `tanh` of infinity is not 1. It gives zeros the wrong sign in
// `atanpi`, `cospi`, `sinpi`, `tanpi` and `fract`.
//
// A seeded sample runs by default, and everything with GPULAB_ALL_BUILT_INS=1.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cmath>
#include <limits>
#include <numbers>
#include <sstream>

#include "tests/support/probes.hpp"

namespace gpulab::test::probes {
namespace {

using enum Scalar;
using Probes = std::vector<Probe>;
using Types = std::vector<Type>;

constexpr std::array widths{1U, 2U, 3U, 4U, 8U, 16U};
constexpr Real pi = std::numbers::pi_v<Real>;
constexpr Real infinity = std::numeric_limits<Real>::infinity();

Types types_of(std::initializer_list<Scalar> scalars) {
  Types types;
  for (const Scalar scalar : scalars) {
    for (const unsigned width : widths) {
      types.push_back({scalar, width});
    }
  }
  return types;
}

Types integer_types() { return types_of({i8, u8, i16, u16, i32, u32, i64, u64}); }
Types floating_types() { return types_of({f32, f64}); }
Types all_types() { return types_of({i8, u8, i16, u16, i32, u32, i64, u64, f32, f64}); }

Type integer_like(Type type, bool with_sign) {
  const unsigned index = 2 * static_cast<unsigned>(std::countr_zero(bytes_in(type.scalar)));
  return {static_cast<Scalar>(index + (with_sign ? 0 : 1)), type.width};
}

/// A letter of a shape, for the overload at `type`. A capital is a scalar beside a vector.
///   x: the type itself          s, u: the signed and the unsigned type of its size
///   i: int                      d: the integer of twice its size
///   t: the type of a truth      p: the type that C promotes it to
Type type_for(char letter, Type type) {
  const unsigned width = std::isupper(letter) != 0 ? 1 : type.width;
  switch (std::tolower(letter)) {
    case 's':
      return {integer_like(type, true).scalar, width};
    case 'u':
      return {integer_like(type, false).scalar, width};
    case 'i':
      return {i32, width};
    case 'd':
      return {static_cast<Scalar>(static_cast<unsigned>(type.scalar) + 2), width};
    case 't':
      return width == 1 ? Type{i32} : integer_like(type, true);
    case 'p':
      return width == 1 && bytes_in(type.scalar) < 4 ? Type{i32} : type;
    default:
      return {type.scalar, width};
  }
}

struct Row {
  /// A built-in's name, or code as in a `Probe`.
  std::string code;
  /// The overloads, each as the result, a colon and the arguments: "x:xx x:xX".
  std::string shapes;
  Reference reference{};
  Real ulps = 0;
  Domain domain{};
};

void add(Probes& probes, const Types& types, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    std::istringstream shapes(row.shapes);
    for (std::string shape; shapes >> shape;) {
      const std::string letters = shape.substr(2);
      std::string code = row.code;
      if (code.size() > 1 && code.find_first_of(" (.+-~!") == std::string::npos) {
        code += "(" + std::string("a, b, c").substr(0, 3 * letters.size() - 2) + ")";
      }
      const bool mixed = std::any_of(letters.begin(), letters.end(), ::isupper);
      for (const Type type : types) {
        if (mixed && type.width == 1) {
          continue;
        }
        Probe probe{code, code, type_for(shape[0], type), {}, row.reference, row.ulps, row.domain};
        for (const char letter : letters) {
          probe.arguments.push_back(type_for(letter, type));
        }
        probes.push_back(std::move(probe));
      }
    }
  }
}

void expect_right(const Probes& probes) {
  for (const std::string& mistake : mistakes_in(probes)) {
    ADD_FAILURE() << mistake;
  }
}

Reference of_one(Real (*function)(Real)) {
  return [function](const Call& call) { return function(call.x); };
}

Reference of_two(Real (*function)(Real, Real)) {
  return [function](const Call& call) { return function(call.x, call.y); };
}

TEST(BuiltIns, AWrongResultWouldBeNoticed) {
  const Type number{Scalar::f32, 1};
  const Reference same = [](const Call& call) { return call.x; };
  EXPECT_EQ(
      mistakes_in({{"right", "a", number, {number}, same}, {"wrong", "-a", number, {number}, same}})
          .size(),
      1U);
}

// Mathematics

bool is_odd(Real whole) { return fmodl(whole, 2) != 0; }

Real sine_pi(Real x) {
  const Real whole = rintl(x);
  if (x == whole && std::isfinite(x)) {
    return copysignl(0, x);
  }
  return sinl(pi * (x - whole)) * (is_odd(whole) ? -1 : 1);
}

Real cosine_pi(Real x) {
  const Real whole = rintl(x);
  const Real size = sinl(pi * (0.5L - fabsl(x - whole)));
  return is_odd(whole) && size != 0 ? -size : size;
}

Real tangent_pi(Real x) {
  const Real whole = floorl(x);
  if (x - whole == 0) {
    return copysignl(0, is_odd(whole) ? -x : x);
  }
  if (x - whole == 0.5) {
    return is_odd(whole) ? -infinity : infinity;
  }
  return sine_pi(x) / cosine_pi(x);
}

/// This formula has all the special cases of `powr` in it.
Real positive_power(Real x, Real y) {
  const Real exponent = y * logl(x);
  return std::isfinite(exponent) ? powl(x, y) : expl(exponent);
}

Real root_n(Real x, Real n) {
  if (n == 0 || (x < 0 && !is_odd(n))) {
    return NAN;
  }
  const Real size = exp2l(log2l(fabsl(x)) / n);
  return is_odd(n) ? copysignl(size, x) : size;
}

Real exponent_as_int(Real x) {
  return std::isnan(x) ? highest(i32) : std::clamp(logbl(x), lowest(i32), highest(i32));
}

Real binary_exponent(Real x) { return x == 0 || !std::isfinite(x) ? 0 : logbl(x) + 1; }

Real gamma_sign(Real x) {
  if (x > 0) {
    return 1;
  }
  if (x == floorl(x)) {
    return 0;
  }
  return is_odd(floorl(x)) ? -1 : 1;
}

/// By long division, one bit at a time.
Real low_quotient_bits(Real x, Real y) {
  if (!std::isfinite(x) || !std::isfinite(y) || y == 0) {
    return 0;
  }
  Real rest = fmodl(fabsl(x), 128 * fabsl(y));
  int quotient = 0;
  for (int bit = 64; bit > 0; bit /= 2) {
    if (rest >= bit * fabsl(y)) {
      rest -= bit * fabsl(y);
      quotient += bit;
    }
  }
  if (2 * rest > fabsl(y) || (2 * rest == fabsl(y) && quotient % 2 == 1)) {
    ++quotient;
  }
  return (x < 0) == (y < 0) ? quotient % 128 : -(quotient % 128);
}

Expected fraction(const Call& call) {
  if (call.x == 0 || std::isinf(call.x)) {
    return copysignl(0, call.x);
  }
  return std::min(call.x - floorl(call.x), 1 - spacing_at(0.5, call.scalar));
}

Expected next_after(const Call& call) {
  return call.scalar == f32 ? Real{nextafterf(float(call.x), float(call.y))}
                            : Real{nextafter(double(call.x), double(call.y))};
}

/// The specification does not say which of two zeros is the larger.
Expected either_zero(Real value) { return {value, 0x1p-2000L}; }
Expected larger(const Call& call) { return either_zero(fmaxl(call.x, call.y)); }
Expected smaller(const Call& call) { return either_zero(fminl(call.x, call.y)); }

Expected by_size(const Call& call, bool largest) {
  if (std::islessgreater(fabsl(call.x), fabsl(call.y))) {
    return (fabsl(call.x) > fabsl(call.y)) == largest ? call.x : call.y;
  }
  return largest ? larger(call) : smaller(call);
}

/// For formulas whose steps may each be rounded, and may overflow where the result would not.
bool moderate(const Call& call) {
  return std::ranges::all_of(std::array{call.x, call.y, call.z}, [](Real value) {
    return value == 0 || (fabsl(value) > 1e-9 && fabsl(value) < 1e9);
  });
}

Expected sum_of(std::initializer_list<Real> terms, Scalar scalar) {
  Expected sum(0, spacing_at(0, scalar));
  for (const Real term : terms) {
    sum = {sum.value + term, sum.slack + 2 * spacing_at(term, scalar)};
  }
  return sum;
}

/// These also have the forms `half_` and `native_`.
std::vector<Row> rows_with_quick_forms() {
  return {
      {"cos", "x:x", of_one(cosl), 4},
      {"exp", "x:x", of_one(expl), 3},
      {"exp10", "x:x", of_one(exp10l), 3},
      {"exp2", "x:x", of_one(exp2l), 3},
      {"log", "x:x", of_one(logl), 3},
      {"log10", "x:x", of_one(log10l), 3},
      {"log2", "x:x", of_one(log2l), 3},
      {"powr", "x:xx", of_two(positive_power), 16},
      {"rsqrt", "x:x", of_one([](Real x) { return 1 / sqrtl(x); }), 2},
      {"sin", "x:x", of_one(sinl), 4},
      {"sqrt", "x:x", of_one(sqrtl), 0.5},
      {"tan", "x:x", of_one(tanl), 5},
  };
}

TEST(BuiltIns, MathematicsKeepsItsErrorBounds) {
  Probes probes;
  add(probes, floating_types(), rows_with_quick_forms());
  add(probes, floating_types(),
      {
          {"acos", "x:x", of_one(acosl), 4},
          {"acosh", "x:x", of_one(acoshl), 4},
          {"acospi", "x:x", of_one([](Real x) { return acosl(x) / pi; }), 5},
          {"asin", "x:x", of_one(asinl), 4},
          {"asinh", "x:x", of_one(asinhl), 4},
          {"asinpi", "x:x", of_one([](Real x) { return asinl(x) / pi; }), 5},
          {"atan", "x:x", of_one(atanl), 5},
          {"atan2", "x:xx", of_two(atan2l), 6},
          {"atan2pi", "x:xx", of_two([](Real y, Real x) { return atan2l(y, x) / pi; }), 6},
          {"atanh", "x:x", of_one(atanhl), 5},
          {"atanpi", "x:x", of_one([](Real x) { return atanl(x) / pi; }), 5},
          {"cbrt", "x:x", of_one([](Real x) { return root_n(x, 3); }), 2},
          {"cosh", "x:x", of_one(coshl), 4},
          {"cospi", "x:x", of_one(cosine_pi), 4},
          {"erf", "x:x", of_one(erfl), 16},
          {"erfc", "x:x", of_one(erfcl), 16},
          {"expm1", "x:x", of_one(expm1l), 3},
          {"hypot", "x:xx", of_two(hypotl), 4},
          // The specification sets no bound for `lgamma`, so it gets that of `tgamma`.
          {"lgamma", "x:x", of_one(lgammal), 16},
          {"log1p", "x:x", of_one(log1pl), 2},
          {"pow", "x:xx", of_two(powl), 16},
          {"pown", "x:xi", of_two(powl), 16},
          {"rootn", "x:xi", of_two(root_n), 16},
          {"sinh", "x:x", of_one(sinhl), 4},
          {"sinpi", "x:x", of_one(sine_pi), 4},
          {"tanh", "x:x", of_one(tanhl), 5},
          {"tanpi", "x:x", of_one(tangent_pi), 6},
          {"tgamma", "x:x", of_one(tgammal), 16},
      });
  expect_right(probes);
}

TEST(BuiltIns, ExactMathematicsIsExact) {
  Probes probes;
  add(probes, floating_types(),
      {
          {"ceil", "x:x", of_one(ceill)},
          {"copysign", "x:xx", of_two(copysignl)},
          {"fabs", "x:x", of_one(fabsl)},
          {"fdim", "x:xx", of_two(fdiml), 0.5},
          {"floor", "x:x", of_one(floorl)},
          {"fma", "x:xxx", [](const Call& call) { return fmal(call.x, call.y, call.z); }, 0.5},
          {"fmax", "x:xx x:xX", larger},
          {"fmin", "x:xx x:xX", smaller},
          {"fmod", "x:xx", of_two(fmodl)},
          {"ilogb", "i:x", of_one(exponent_as_int)},
          {"ldexp", "x:xi x:xI", of_two([](Real x, Real n) { return ldexpl(x, int(n)); }), 0.5},
          {"logb", "x:x", of_one(logbl)},
          {"maxmag", "x:xx", [](const Call& call) { return by_size(call, true); }},
          {"minmag", "x:xx", [](const Call& call) { return by_size(call, false); }},
          {"nan", "x:u", [](const Call& /*call*/) { return NAN; }},
          {"nextafter", "x:xx", next_after},
          {"remainder", "x:xx", of_two(remainderl)},
          {"rint", "x:x", of_one(rintl)},
          {"round", "x:x", of_one(roundl)},
          {"trunc", "x:x", of_one(truncl)},
      });
  expect_right(probes);
}

TEST(BuiltIns, QuickFormsAreAsGoodAsThePlainOnes) {
  std::vector<Row> rows = rows_with_quick_forms();
  rows.push_back({"divide", "x:xx", of_two([](Real x, Real y) { return x / y; }), 0.5});
  rows.push_back({"recip", "x:x", of_one([](Real x) { return 1 / x; }), 0.5});
  Probes probes;
  for (const std::string prefix : {"half_", "native_"}) {
    for (Row row : rows) {
      row.code = prefix + row.code;
      add(probes, types_of({f32}), {row});
    }
  }
  expect_right(probes);
}

/// Declares `cell`, a pointer to at least two values of the type.
std::string cell_in(const std::string& space, Type type) {
  return space == "private"
             ? fmt::format("{} cell[2]; ", spelling(type))
             : fmt::format("{0} {1}* cell = ({0} {1}*){0}_cell; ", space, spelling(type));
}

TEST(BuiltIns, SecondResultsReachEveryMemory) {
  struct TwoResults {
    std::string call;
    /// Of the result that is stored.
    std::string shape;
    Reference returned;
    Reference stored;
    Real ulps = 0;
    Domain domain{};
  };
  const auto mantissa = [](Real x) { return ldexpl(x, -int(binary_exponent(x))); };
  const auto after_point = [](Real x) { return copysignl(std::isinf(x) ? 0 : x - truncl(x), x); };
  // The sign of the gamma function is left open where it has no value or limit.
  const auto has_sign = [](const Call& call) { return call.x > -infinity; };
  const std::vector<TwoResults> rows{
      {"fract(a, cell)", "x:x", fraction, of_one(floorl), 0.5},
      {"frexp(a, cell)", "i:x", of_one(mantissa), of_one(binary_exponent)},
      {"lgamma_r(a, cell)", "i:x", of_one(lgammal), of_one(gamma_sign), 16, has_sign},
      {"modf(a, cell)", "x:x", of_one(after_point), of_one(truncl)},
      {"remquo(a, b, cell)", "i:xx", of_two(remainderl), of_two(low_quotient_bits)},
      {"sincos(a, cell)", "x:x", of_one(sinl), of_one(cosl), 4},
  };
  Probes probes;
  for (const TwoResults& row : rows) {
    for (const Type type : floating_types()) {
      const Types arguments(row.shape.size() - 2, type);
      const Type stored = type_for(row.shape[0], type);
      for (const std::string space : {"private", "local", "global"}) {
        const std::string start = cell_in(space, stored);
        probes.push_back({row.call, start + "*result = " + row.call + ";", type, arguments,
                          row.returned, row.ulps});
        probes.push_back({row.call + " stores", start + row.call + "; *result = *cell;", stored,
                          arguments, row.stored, row.ulps, row.domain});
      }
    }
  }
  expect_right(probes);
}

/// `clamp` is undefined for other bounds.
bool bounds_in_order(const Call& call) { return call.y <= call.z; }

TEST(BuiltIns, CommonFunctionsFollowTheirFormulas) {
  const auto clamped = [](const Call& call) {
    return either_zero(fminl(fmaxl(call.x, call.y), call.z));
  };
  const auto multiply_add = [](const Call& call) {
    return sum_of({call.x * call.y, call.z}, call.scalar);
  };
  const auto mixed = [](const Call& call) {
    return sum_of({call.x, call.y * call.z, -call.x * call.z}, call.scalar);
  };
  const auto smooth = [](const Call& call) {
    const Real share = std::clamp((call.z - call.x) / (call.y - call.x), 0.0L, 1.0L);
    return Expected(share * share * (3 - 2 * share), 4 * spacing_at(1, call.scalar));
  };
  const auto sign = [](Real x) { return std::isnan(x) ? 0 : copysignl(x == 0 ? 0 : 1, x); };
  // `min` and `max` are undefined for other values, and `smoothstep` for other edges.
  const auto finite = [](const Call& call) { return std::isfinite(call.x + call.y); };
  const auto rising = [](const Call& call) { return moderate(call) && call.x < call.y; };
  Probes probes;
  add(probes, floating_types(),
      {
          {"clamp", "x:xxx x:xXX", clamped, 0, bounds_in_order},
          {"degrees", "x:x", of_one([](Real x) { return x * 180 / pi; }), 2},
          {"mad", "x:xxx", multiply_add, 0, moderate},
          {"max", "x:xx x:xX", larger, 0, finite},
          {"min", "x:xx x:xX", smaller, 0, finite},
          {"mix", "x:xxx x:xxX", mixed, 0, moderate},
          {"radians", "x:x", of_one([](Real x) { return x * pi / 180; }), 2},
          {"sign", "x:x", of_one(sign)},
          {"smoothstep", "x:xxx x:XXx", smooth, 0, rising},
          {"step", "x:xx x:Xx", of_two([](Real edge, Real x) { return x < edge ? 0 : 1.0L; })},
      });
  expect_right(probes);
}

// Geometry

Expected dot_product(const Call& call) {
  const auto term = [&](std::size_t axis) {
    return axis < call.xs.size() ? call.xs[axis] * call.ys[axis] : 0;
  };
  const Expected sum = sum_of({term(0), term(1), term(2), term(3)}, call.scalar);
  // The partial sums are rounded too.
  return {sum.value, 2 * sum.slack};
}

Expected cross_product(const Call& call) {
  const unsigned next = (call.component + 1) % 3;
  const unsigned last = (call.component + 2) % 3;
  return call.component == 3
             ? 0
             : sum_of({call.xs[next] * call.ys[last], -call.xs[last] * call.ys[next]}, call.scalar);
}

/// A missing second argument is all zeros, so this is `length` too.
Expected distance_between(const Call& call) {
  Real squares = 0;
  for (std::size_t axis = 0; axis < call.xs.size(); ++axis) {
    squares += powl(call.xs[axis] - call.ys[axis], 2);
  }
  return sqrtl(squares);
}

Expected direction(const Call& call) {
  const Real length = distance_between(call).value;
  if (std::isinf(length)) {
    const auto count = std::ranges::count_if(call.xs, [](Real x) { return std::isinf(x); });
    return copysignl(std::isinf(call.x) ? 1 / sqrtl(Real(count)) : 0, call.x);
  }
  return length == 0 ? call.x : call.x / length;
}

TEST(BuiltIns, GeometryNeitherOverflowsNorUnderflows) {
  Probes probes;
  for (const Type type : floating_types()) {
    if (type.width > 4) {
      continue;
    }
    add(probes, {type}, {{"dot", "X:xx", dot_product, 0, moderate}});
    if (type.width >= 3) {
      add(probes, {type}, {{"cross", "x:xx", cross_product, 0, moderate}});
    }
    for (const std::string prefix : {"", "fast_"}) {
      if (prefix.empty() || type.scalar == f32) {
        add(probes, {type},
            {{prefix + "distance", "X:xx", distance_between, 2},
             {prefix + "length", "X:x", distance_between, 1},
             {prefix + "normalize", "x:x", direction, 2}});
      }
    }
  }
  expect_right(probes);
}

// Conversions

struct Mode {
  std::string suffix;
  Real (*whole)(Real);
};

/// Without a suffix, an integer is rounded toward zero and a floating value to the nearest.
std::vector<Mode> modes_toward(Scalar to) {
  Real (*const usual)(Real) = is_floating(to) ? rintl : truncl;
  return {{"", usual}, {"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};
}

Reference converted(Scalar to, const Mode& mode) {
  return [to, whole = mode.whole, low = lowest(to), high = highest(to)](const Call& call) -> Real {
    if (!is_floating(to)) {
      return std::isnan(call.x) ? 0 : std::clamp(whole(call.x), low, high);
    }
    if (!std::isfinite(call.x)) {
      return call.x;
    }
    const Real spacing = spacing_at(call.x, to);
    const Real rounded = whole(call.x / spacing) * spacing;
    const bool away_from_zero = whole(copysignl(0.75, call.x)) != 0;
    if (fabsl(rounded) <= high) {
      return rounded;
    }
    return away_from_zero ? call.x * infinity : copysignl(high, call.x);
  };
}

/// A floating value that does not fit an integer type has no defined result without `_sat`.
Domain fitting(Scalar to, const Mode& mode) {
  return [to, whole = mode.whole](const Call& call) {
    return is_floating(to) || (whole(call.x) >= lowest(to) && whole(call.x) <= highest(to));
  };
}

void add_conversions(Probes& probes, Type from, Type to) {
  const bool rounds = is_floating(from.scalar) || is_floating(to.scalar);
  for (const Mode& mode : modes_toward(to.scalar)) {
    const std::string name = "to " + spelling({to.scalar});
    const std::string function = "convert_" + spelling(to);
    Probe probe{name, function + mode.suffix + "(a)", to, {from}};
    if (rounds) {
      probe.name += mode.suffix + " with rounding";
      probe.reference = converted(to.scalar, mode);
      probe.domain = fitting(to.scalar, mode);
    }
    probes.push_back(probe);
    if (from.width == 1 && mode.suffix.empty()) {
      Probe& cast = probes.emplace_back(probe);
      cast.name += " by a cast";
      cast.code = fmt::format("({})a", spelling(to));
    }
    if (!is_floating(to.scalar)) {
      probes.push_back({probe.name + " saturated",
                        function + "_sat" + mode.suffix + "(a)",
                        to,
                        {from},
                        probe.reference});
    }
  }
}

TEST(BuiltIns, ConversionsRoundAndSaturate) {
  Probes probes;
  for (const Type to : all_types()) {
    for (const Type from : all_types()) {
      if (from.width == to.width) {
        add_conversions(probes, from, to);
      }
    }
  }
  expect_right(probes);
}

TEST(BuiltIns, ReinterpretingKeepsTheBytes) {
  const auto bytes = [](Type type) { return bytes_in(type.scalar) * std::bit_ceil(type.width); };
  Probes probes;
  for (const Type to : all_types()) {
    for (const Type from : all_types()) {
      // The fourth component of a vector of three has no defined value.
      if (bytes(from) == bytes(to) && (from.width != 3 || to.width == 3)) {
        probes.push_back({"as_" + spelling({to.scalar}), "as_" + spelling(to) + "(a)", to, {from}});
      }
    }
  }
  expect_right(probes);
}

// Integers, relations and operators

TEST(BuiltIns, IntegerFunctionsAgreeWithTheDriver) {
  // Each device may treat larger factors in its own way.
  const auto in_24_bits = [](const Call& call) {
    const Real end = call.scalar == i32 ? 0x1p23 : 0x1p24;
    return std::min(call.x, call.y) >= -end && std::max(call.x, call.y) < end;
  };
  Probes probes;
  add(probes, integer_types(),
      {
          {"abs", "u:x"},
          {"abs_diff", "u:xx"},
          {"add_sat", "x:xx"},
          {"clamp", "x:xxx x:xXX", {}, 0, bounds_in_order},
          {"clz", "x:x"},
          {"hadd", "x:xx"},
          {"mad_hi", "x:xxx"},
          {"mad_sat", "x:xxx"},
          {"max", "x:xx x:xX"},
          {"min", "x:xx x:xX"},
          {"mul_hi", "x:xx"},
          {"popcount", "x:x"},
          {"rhadd", "x:xx"},
          {"rotate", "x:xx"},
          {"sub_sat", "x:xx"},
      });
  add(probes, types_of({i8, u8, i16, u16, i32, u32}), {{"upsample", "d:xu"}});
  add(probes, types_of({i32, u32}),
      {{"mad24", "x:xxx", {}, 0, in_24_bits}, {"mul24", "x:xx", {}, 0, in_24_bits}});
  expect_right(probes);
}

TEST(BuiltIns, RelationsAgreeWithTheDriver) {
  Probes probes;
  for (const char* name : {"isequal", "isgreater", "isgreaterequal", "isless", "islessequal",
                           "islessgreater", "isnotequal", "isordered", "isunordered"}) {
    add(probes, floating_types(), {{name, "t:xx"}});
  }
  for (const char* name : {"isfinite", "isinf", "isnan", "isnormal", "signbit"}) {
    add(probes, floating_types(), {{name, "t:x"}});
  }
  // Among many components, a rare one must decide.
  add(probes, types_of({i8, i16, i32, i64}),
      {{"all", "I:x"}, {"any", "I:x"}, {"all(a | b | c)", "I:xxx"}, {"any(a & b & c)", "I:xxx"}});
  add(probes, all_types(), {{"bitselect", "x:xxx"}, {"select", "x:xxs x:xxu"}});
  expect_right(probes);
}

TEST(BuiltIns, OperatorsAgreeWithTheDriver) {
  const auto divisible = [](const Call& call) {
    return is_floating(call.scalar) ||
           (call.y != 0 && (call.y != -1 || call.x != lowest(call.scalar)));
  };
  const std::string both = "p:xx p:xX p:Xx";
  Probes probes;
  add(probes, all_types(),
      {
          {"a + b", both},
          {"a - b", both},
          {"a * b", both},
          {"a / b", both, {}, 0, divisible},
          {"+a", "p:x"},
          {"-a", "p:x"},
          {"!a", "t:x"},
          {"c ? a : b", "x:xxs x:xxu x:xxI"},
          {"a += b; *result = a;", "x:xx x:xX"},
          {"a", "x:X"},
      });
  for (const std::string comparison : {"==", "!=", "<", "<=", ">", ">=", "&&", "||"}) {
    add(probes, all_types(), {{"a " + comparison + " b", "t:xx t:xX"}});
  }
  add(probes, integer_types(),
      {
          {"a % b", both, {}, 0, divisible},
          {"a & b", both},
          {"a | b", both},
          {"a ^ b", both},
          {"a << b", "p:xx p:xI"},
          {"a >> b", "p:xx p:xI"},
          {"~a", "p:x"},
          {"++a", "x:x"},
          {"a--; *result = a;", "x:x"},
      });
  expect_right(probes);
}

// Moving values

TEST(BuiltIns, ComponentsGoWhereTheyAreSent) {
  Probes probes;
  for (const Type from : all_types()) {
    if (from.width == 1 || from.width == 3) {
      continue;
    }
    for (const unsigned width : {2U, 4U, 8U, 16U}) {
      const Type to{from.scalar, width};
      const Type mask = integer_like(to, false);
      probes.push_back({"shuffle", "shuffle(a, b)", to, {from, mask}});
      probes.push_back({"shuffle2", "shuffle2(a, b, c)", to, {from, from, mask}});
    }
    const Type half{from.scalar, from.width / 2};
    for (const std::string part : {"lo", "hi", "even", "odd"}) {
      probes.push_back({part, "a." + part, half, {from}});
      probes.push_back({"to " + part, "a." + part + " = b; *result = a;", from, {from, half}});
    }
    probes.push_back({"join", "(" + spelling(from) + ")(a, b)", from, {half, half}});
    probes.push_back({"swizzle", "a.s101", {from.scalar, 3}, {from}});
  }
  expect_right(probes);
}

struct Access {
  /// "vload_half4" has the infix "_half".
  std::string infix;
  Type in_register;
  Scalar in_memory;

  [[nodiscard]] std::string width() const {
    return in_register.width == 1 ? "" : std::to_string(in_register.width);
  }

  /// Where it may, it starts at an address that is not aligned for the vector.
  [[nodiscard]] std::string address(const std::string& space) const {
    return fmt::format("({} {}*)cell + {}", space,
                       in_memory == f16 ? "half" : spelling({in_memory}),
                       infix != "a_half" && in_register.width < 8 ? 1 : 0);
  }
};

void add_loads(Probes& probes, const Access& access) {
  const Type block{access.in_memory, 16};
  for (const std::string space : {"private", "local", "global", "constant"}) {
    const std::string code =
        fmt::format("{}{}*result = vload{}{}(1, {});", cell_in(space, block),
                    space == "constant" ? "" : "cell[0] = a; cell[1] = a.sfedcba9876543210; ",
                    access.infix, access.width(), access.address(space));
    probes.push_back({"vload" + access.infix + " " + space, code, access.in_register, {block}});
  }
}

/// The result shows the neighbours too, which must keep their values.
void add_stores(Probes& probes, const Access& access) {
  const Type block{access.in_memory, 16};
  // An aligned vector of three takes up the room of four, and PoCL fills the fourth with zeros.
  const bool padded = access.infix == "a_half" && access.in_register.width == 3;
  for (const std::string space : {"private", "local", "global"}) {
    const std::string code =
        fmt::format("{}cell[0] = cell[1] = 77; vstore{}{}(a, 1, {}); {}*result = cell[{}];",
                    cell_in(space, block), access.infix, access.width(), access.address(space),
                    padded ? "cell[0].s7 = 0; " : "", access.in_register.width / 16);
    Probe probe{"vstore" + access.infix + " " + space, code, block, {access.in_register}};
    if (access.in_memory == f16) {
      // Rounding has a test of its own.
      probe.domain = [exact = converted(f16, {"", truncl})](const Call& call) {
        return exact(call).value == call.x;
      };
    }
    probes.push_back(probe);
  }
}

std::vector<Access> half_accesses() {
  std::vector<Access> accesses;
  for (const Type type : floating_types()) {
    accesses.push_back({"_half", type, f16});
    if (type.width > 1) {
      accesses.push_back({"a_half", type, f16});
    }
  }
  return accesses;
}

TEST(BuiltIns, LoadsAndStoresReachTheRightCells) {
  Probes probes;
  for (const Type type : all_types()) {
    if (type.width > 1) {
      add_loads(probes, {"", type, type.scalar});
      add_stores(probes, {"", type, type.scalar});
    }
  }
  for (const Access& access : half_accesses()) {
    add_stores(probes, access);
    if (access.in_register.scalar == f32) {
      add_loads(probes, access);
    }
  }
  expect_right(probes);
}

TEST(BuiltIns, HalvesAreRoundedAsAsked) {
  Probes probes;
  for (const Access& access : half_accesses()) {
    const Type halves{f16, access.in_register.width};
    for (const Mode& mode : modes_toward(f16)) {
      const std::string code = fmt::format("vstore{}{}{}(a, 0, (global half*)result);",
                                           access.infix, access.width(), mode.suffix);
      probes.push_back(
          {access.infix + mode.suffix, code, halves, {access.in_register}, converted(f16, mode)});
    }
  }
  expect_right(probes);
}

/// Each work-item has a cell of its own, since only the arithmetic is in question here.
void add_atomic(Probes& probes, const std::string& function, const std::string& operands,
                Scalar scalar) {
  const Type type{scalar};
  for (const std::string space : {"local", "global"}) {
    const std::string start = cell_in(space, type) + "*cell = a; ";
    const std::string call = fmt::format("{}(cell{});", function, operands);
    const Types arguments(3, type);
    probes.push_back({function, fmt::format("{}*result = {}", start, call), type, arguments});
    probes.push_back({function, start + call + " *result = *cell;", type, arguments});
  }
}

TEST(BuiltIns, AtomicsReturnTheOldValueAndStoreTheNew) {
  Probes probes;
  for (const std::string prefix : {"atomic_", "atom_"}) {
    for (const Scalar scalar : {i32, u32}) {
      for (const char* name : {"add", "and", "max", "min", "or", "sub", "xchg", "xor"}) {
        add_atomic(probes, prefix + name, ", b", scalar);
      }
      add_atomic(probes, prefix + "inc", "", scalar);
      add_atomic(probes, prefix + "dec", "", scalar);
      add_atomic(probes, prefix + "cmpxchg", ", i % 2 ? a : b, c", scalar);
    }
  }
  add_atomic(probes, "atomic_xchg", ", b", f32);
  expect_right(probes);
}

}  // namespace
}  // namespace gpulab::test::probes
