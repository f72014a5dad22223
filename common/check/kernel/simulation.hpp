#pragma once

#include "run/workers.hpp"

namespace gpulab {

/// Runs all cases on the simulator. Outcomes are by index into the case set. A case that is not
/// `Case::simulated` is given up if it is too much work, and that is no fault of the answer.
Observation simulate_cases(const Evidence& task, const os::ProcessLimits& limits);

/// The text that a device must compile to run the same code as the simulator. Throws if the
/// simulator cannot tell.
std::string settled_program(const std::string& program, const os::ProcessLimits& limits);
std::string settled_program(const std::string& program, const Build& simulators_build);

}  // namespace gpulab
