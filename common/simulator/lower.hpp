#pragma once

#include "simulator/ir.hpp"

namespace gpulab::simulator {

/// Rewrites an unoptimised kernel into one function whose scalars are in registers. That more than
/// halves the instructions to simulate, and unlike an optimiser it removes no access to an array
/// and no barrier, so it hides no fault. The kernel must not be recursive.
void lower(llvm::Function& kernel);

}  // namespace gpulab::simulator
