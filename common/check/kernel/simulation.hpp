#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// Runs all cases on the simulator. Outcomes are by index into the case set. A case that is not
/// `Case::simulated` is given up if it is too much work, and that is no fault of the answer.
Observation simulate_cases(const Kind& kind, const Source& source, const CaseSet& set,
                           const CheckSettings& settings);

}  // namespace gpulab
