// The geometric built-ins. Their `detail` is the width of their arguments.

#include <array>
#include <cmath>

#include "workers/simulator/built_ins/families.hpp"

namespace gpulab::simulator::families {
namespace {
namespace geometry {

/// A type in which the square of a `T` neither overflows nor underflows.
template <class T>
using Roomy = std::conditional_t<std::is_same_v<T, float>, double, long double>;

template <class T>
T component(Operands operands, unsigned position, unsigned lane) {
  return from_word<T>(operands.lanes<T>(position)[lane]);
}

template <class T>
GPULAB_VECTORISED LaneMask dot(Operands operands, LaneMask /*active*/, std::uint32_t width) {
  Word<T>* __restrict sum = operands.lanes<T>(0);
  for (unsigned axis = 0; axis < width; ++axis) {
    const Word<T>* x = operands.lanes<T>(1 + axis);
    const Word<T>* y = operands.lanes<T>(1 + width + axis);
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const T product = from_word<T>(x[lane]) * from_word<T>(y[lane]);
      sum[lane] = to_word(axis == 0 ? product : from_word<T>(sum[lane]) + product);
    }
  }
  return 0;
}

template <class T>
LaneMask cross(Operands operands, LaneMask active, std::uint32_t width) {
  for (const unsigned lane : Lanes{active}) {
    const auto x = [&](unsigned axis) { return component<T>(operands, width + axis % 3, lane); };
    const auto y = [&](unsigned axis) {
      return component<T>(operands, 2 * width + axis % 3, lane);
    };
    for (unsigned axis = 0; axis < width; ++axis) {
      operands.lanes<T>(axis)[lane] =
          to_word(axis == 3 ? T{0} : x(axis + 1) * y(axis + 2) - x(axis + 2) * y(axis + 1));
    }
  }
  return 0;
}

/// The length of one vector, or the distance between two.
template <class T, unsigned Vectors>
LaneMask length(Operands operands, LaneMask active, std::uint32_t width) {
  for (const unsigned lane : Lanes{active}) {
    Roomy<T> squares = 0;
    for (unsigned axis = 0; axis < width; ++axis) {
      Roomy<T> side = component<T>(operands, 1 + axis, lane);
      if constexpr (Vectors == 2) {
        side -= component<T>(operands, 1 + width + axis, lane);
      }
      squares += side * side;
    }
    operands.lanes<T>(0)[lane] = to_word(static_cast<T>(std::sqrt(squares)));
  }
  return 0;
}

template <class T>
LaneMask normalize(Operands operands, LaneMask active, std::uint32_t width) {
  for (const unsigned lane : Lanes{active}) {
    std::array<Roomy<T>, 4> sides{};
    bool infinite = false;
    for (unsigned axis = 0; axis < width; ++axis) {
      sides[axis] = component<T>(operands, width + axis, lane);
      infinite = infinite || std::isinf(sides[axis]);
    }
    Roomy<T> squares = 0;
    for (Roomy<T>& side : sides) {
      // Beside an infinite side, the finite ones count for nothing.
      if (infinite) {
        side = std::isinf(side) ? std::copysign(Roomy<T>{1}, side) : 0 * side;
      }
      squares += side * side;
    }
    const Roomy<T> size = squares == 0 ? 1 : std::sqrt(squares);
    for (unsigned axis = 0; axis < width; ++axis) {
      operands.lanes<T>(axis)[lane] = to_word(static_cast<T>(sides[axis] / size));
    }
  }
  return 0;
}

constexpr auto rows = std::to_array<FloatingRow>({
    {"cross", "xx", cross<float>, cross<double>},
    {"distance", "xx", length<float, 2>, length<double, 2>},
    {"dot", "xx", dot<float>, dot<double>},
    {"fast_distance", "xx", length<float, 2>, nullptr},
    {"fast_length", "x", length<float, 1>, nullptr},
    {"fast_normalize", "x", normalize<float>, nullptr},
    {"length", "x", length<float, 1>, length<double, 1>},
    {"normalize", "x", normalize<float>, normalize<double>},
});

}  // namespace geometry
}  // namespace

std::optional<BuiltIn> find_geometric(std::string_view name, Arguments arguments) {
  const auto* row = find_row(geometry::rows, name, arguments);
  const Type type = arguments.front();
  if (row == nullptr || !is_floating(type.scalar) || arguments.back() != type || type.width > 4 ||
      (name == "cross" && type.width < 3)) {
    return std::nullopt;
  }
  const Compute compute = type.scalar == Scalar::f32 ? row->for_float : row->for_double;
  if (compute == nullptr) {
    return std::nullopt;
  }
  return BuiltIn{compute, type.width, BuiltIn::Spread::whole};
}

}  // namespace gpulab::simulator::families
