#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tests/support/probe_values.hpp"

// A probe is one built-in or operator at one choice of types. Many run in one kernel.

namespace gpulab::test::probes {

/// The arguments behind one component of a result.
struct Call {
  Real x = 0;
  Real y = 0;
  Real z = 0;
  /// The type of `x`.
  Scalar scalar{};
  /// For a reference only: all components of the first two arguments, and which one is asked for.
  std::span<const Real> xs{};
  std::span<const Real> ys{};
  unsigned component = 0;
};

/// The exact result. The constructor is implicit so that most references can return a number.
struct Expected {
  Expected(Real exact, Real absolute_error = 0) : value(exact), slack(absolute_error) {}

  Real value;
  /// An error that is allowed beside the probe's `ulps`. Any slack also frees the sign of a zero.
  Real slack;
};

using Reference = std::function<Expected(const Call&)>;
using Domain = std::function<bool(const Call&)>;

struct Probe {
  /// The sample takes a few probes of each name.
  std::string name;
  /// An expression of the arguments `a`, `b` and `c`, or statements that set `*result`. They have
  /// 256 bytes of their own at each of `global_cell` and `local_cell`, and may read as many at
  /// `constant_cell`.
  std::string code;
  Type result;
  std::vector<Type> arguments;
  /// With none, the result must be the one that the CPU's OpenCL driver gives.
  Reference reference{};
  /// The error allowed, in units in the last place.
  Real ulps = 0;
  /// The arguments for which the specification fixes the result. With none, that is all.
  Domain domain{};
};

/// Runs a seeded sample on the simulator, or all with GPULAB_ALL_BUILT_INS=1. Returns a line for
/// each probe that gave a wrong result, and for each fault that the simulator saw in this code.
std::vector<std::string> mistakes_in(const std::vector<Probe>& probes);

}  // namespace gpulab::test::probes
