#pragma once

#include "judge/evidence.hpp"
#include "judge/result.hpp"

// Whose outputs to believe. Drivers have faults too: PoCL 3.1 miscompiles the textbook reduction
// with `item % (2 * stride)`, and never finishes compiling an unrolled one.

namespace gpulab {

bool shows_undefined_behaviour(const Outcome& outcome);

/// Whether the run ended with the right outputs, in each order in which it was tried.
bool came_out_right(const Trial& trial, const Outcome& outcome);

/// For a kernel whose outputs are right in one order of its work-items and wrong in the reverse.
std::optional<Finding> order_finding(const Evidence& evidence);

/// Whether the device failed on a case that the simulator ran soundly and right.
bool device_contradicts_simulator(const Evidence& evidence);

/// Whether the device's optimiser, rather than the kernel, could be behind what went wrong on it.
bool deserves_unoptimised_run(const Evidence& evidence);

}  // namespace gpulab
