#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workers/simulator/built_ins/types.hpp"

// The scalar types of OpenCL C as numbers, and the values at which a built-in tends to go wrong.

namespace gpulab::test::probes {

using simulator::Scalar;
using simulator::Type;

/// Holds a value of any scalar type exactly.
using Real = long double;

/// A scalar as memory holds it, extended with zeros.
using Bits = std::uint64_t;

/// "uchar4". A `half` is "ushort", since a kernel can hold only its bits.
std::string spelling(Type type);

Real value_of(Bits bits, Scalar scalar);
Real lowest(Scalar scalar);
/// The highest finite value.
Real highest(Scalar scalar);
/// The distance between the two values of a floating type that lie around `value`.
Real spacing_at(Real value, Scalar scalar);

/// Up to three arguments for one component of a call.
using Tuple = std::vector<Bits>;

/// Every edge value of the first type with every one of the second, and then seeded values.
const std::vector<Tuple>& tuples_of(const std::vector<Scalar>& scalars);

}  // namespace gpulab::test::probes
