#pragma once

#include "exercise/cases.hpp"

namespace gpulab {

/// `count` values of one kind, as the bytes of a buffer. Floats are finite and normal or zero.
/// Extreme ones reach from 1e-15 to 1e15, so that sums of products neither overflow nor vanish.
/// For an unsigned type, "negative" means that the top bit is set.
Bytes draw_values(Random& random, Element element, Data data, std::size_t count);

}  // namespace gpulab
