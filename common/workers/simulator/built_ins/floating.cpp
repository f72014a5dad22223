// The floating-point built-ins that cost a few instructions, or that depend on the type's format.

#include <array>
#include <cmath>
#include <limits>

#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator::families {
namespace {
namespace floating {

// Not the C library's, which is a call for each lane and lets a signalling NaN win.
template <class T>
T smaller(T x, T y) {
  const T least = y < x ? y : x;
  return std::isnan(x) ? y : least;
}

template <class T>
T larger(T x, T y) {
  const T most = x < y ? y : x;
  return std::isnan(x) ? y : most;
}

template <class T>
[[gnu::always_inline]] inline T clamp(T x, T low, T high) {
  return smaller(larger(x, low), high);
}

template <class T>
T magnitude(T x) {
  return std::fabs(x);
}

template <class T>
T with_sign(T x, T y) {
  return std::copysign(x, y);
}

template <class T>
T down(T x) {
  return std::floor(x);
}

template <class T>
T up(T x) {
  return std::ceil(x);
}

template <class T>
T toward_zero(T x) {
  return std::trunc(x);
}

template <class T>
T nearest_even(T x) {
  return std::nearbyint(x);
}

template <class T>
T root(T x) {
  return std::sqrt(x);
}

template <class T>
T inverse_root(T x) {
  return static_cast<T>(1 / std::sqrt(double{x}));
}

template <class T>
T inverse(T x) {
  return 1 / x;
}

template <class T>
T quotient(T x, T y) {
  return x / y;
}

template <class T>
T unfused(T x, T y, T z) {
  return x * y + z;
}

template <class T>
T fused(T x, T y, T z) {
  return std::fma(x, y, z);
}

template <class T>
T mix(T x, T y, T share) {
  return x + (y - x) * share;
}

template <class T>
T step(T edge, T x) {
  return x < edge ? T{0} : T{1};
}

template <class T>
[[gnu::always_inline]] inline T smooth_step(T low, T high, T x) {
  const T share = clamp<T>((x - low) / (high - low), 0, 1);
  return share * share * (3 - 2 * share);
}

template <class T>
[[gnu::always_inline]] inline T sign(T x) {
  if (std::isnan(x)) {
    return 0;
  }
  return x == 0 ? x : std::copysign(T{1}, x);
}

template <class T>
T neighbour(T x, T toward) {
  return std::nextafter(x, toward);
}

template <class T>
T quiet_nan(Word<T> code) {
  const Word<T> quiet = to_word(std::numeric_limits<T>::quiet_NaN());
  return from_word<T>(quiet | (code & ~quiet & (~Word<T>{0} >> 1)));
}

/// Like `on_all_lanes`, but it is quick to compile and spends no time on the other lanes.
template <auto Function>
LaneMask on_active_lanes(Operands operands, LaneMask active, std::uint32_t /*detail*/) {
  [&]<class Result, class... Inputs, std::size_t... Positions>(
      Result (* /*signature*/)(Inputs...), std::index_sequence<Positions...> /*all*/) {
    for (const unsigned lane : Lanes{active}) {
      operands.lanes<Result>(0)[lane] =
          to_word(Function(from_word<Inputs>(operands.lanes<Inputs>(Positions + 1)[lane])...));
    }
  }(Function, positions_of(Function));
  return 0;
}

// OpenCL leaves `min` and `max` of a NaN open. A GPU treats them as `fmin` and `fmax`.
constexpr auto rows = std::to_array<FloatingRow>({
    {"ceil", "x", on_all_lanes<up<float>>, on_active_lanes<up<double>>},
    {"clamp", "xxx", on_all_lanes<clamp<float>>, on_active_lanes<clamp<double>>},
    {"copysign", "xx", on_all_lanes<with_sign<float>>, on_active_lanes<with_sign<double>>},
    {"fabs", "x", on_all_lanes<magnitude<float>>, on_active_lanes<magnitude<double>>},
    {"floor", "x", on_all_lanes<down<float>>, on_active_lanes<down<double>>},
    {"fma", "xxx", on_all_lanes<fused<float>>, on_active_lanes<fused<double>>},
    {"fmax", "xx", on_all_lanes<larger<float>>, on_active_lanes<larger<double>>},
    {"fmin", "xx", on_all_lanes<smaller<float>>, on_active_lanes<smaller<double>>},
    {"half_divide", "xx", on_all_lanes<quotient<float>>, nullptr},
    {"half_recip", "x", on_all_lanes<inverse<float>>, nullptr},
    {"half_rsqrt", "x", on_all_lanes<inverse_root<float>>, nullptr},
    {"half_sqrt", "x", on_all_lanes<root<float>>, nullptr},
    {"mad", "xxx", on_all_lanes<unfused<float>>, on_active_lanes<unfused<double>>},
    {"max", "xx", on_all_lanes<larger<float>>, on_active_lanes<larger<double>>},
    {"min", "xx", on_all_lanes<smaller<float>>, on_active_lanes<smaller<double>>},
    {"mix", "xxx", on_all_lanes<mix<float>>, on_active_lanes<mix<double>>},
    {"nan", "u", on_active_lanes<quiet_nan<float>>, on_active_lanes<quiet_nan<double>>},
    {"native_divide", "xx", on_all_lanes<quotient<float>>, nullptr},
    {"native_recip", "x", on_all_lanes<inverse<float>>, nullptr},
    {"native_rsqrt", "x", on_all_lanes<inverse_root<float>>, nullptr},
    {"native_sqrt", "x", on_all_lanes<root<float>>, nullptr},
    {"nextafter", "xx", on_active_lanes<neighbour<float>>, on_active_lanes<neighbour<double>>},
    {"rint", "x", on_all_lanes<nearest_even<float>>, on_active_lanes<nearest_even<double>>},
    {"rsqrt", "x", on_all_lanes<inverse_root<float>>, on_active_lanes<inverse_root<double>>},
    {"sign", "x", on_all_lanes<sign<float>>, on_active_lanes<sign<double>>},
    {"smoothstep", "xxx", on_all_lanes<smooth_step<float>>, on_active_lanes<smooth_step<double>>},
    {"sqrt", "x", on_all_lanes<root<float>>, on_active_lanes<root<double>>},
    {"step", "xx", on_all_lanes<step<float>>, on_active_lanes<step<double>>},
    {"trunc", "x", on_all_lanes<toward_zero<float>>, on_active_lanes<toward_zero<double>>},
});

}  // namespace floating
}  // namespace

std::optional<BuiltIn> find_floating(std::string_view name, Arguments arguments) {
  const auto* row = find_row(floating::rows, name, arguments);
  const Scalar scalar = arguments.front().scalar;
  // Only `nan` takes an integer, which has the size of its result.
  if (row == nullptr || bytes_in(scalar) < 4 || is_floating(scalar) == (name == "nan")) {
    return std::nullopt;
  }
  const Compute compute = bytes_in(scalar) == 4 ? row->for_float : row->for_double;
  return compute == nullptr ? std::nullopt : std::optional{BuiltIn{compute}};
}

}  // namespace gpulab::simulator::families
