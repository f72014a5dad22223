#pragma once

#include "workers/simulator/code/kernel.hpp"

namespace gpulab::simulator {

/// Replaces the kernel's values by registers, and drops the arithmetic that nothing uses. A value
/// that another block needs gets a lasting register, and the others share a few that stay in the
/// processor's cache. Both lists are by value; `lasting` starts with the inputs and merged values.
void assign_registers(Kernel& kernel, std::vector<bool> wide, std::vector<bool> lasting);

}  // namespace gpulab::simulator
