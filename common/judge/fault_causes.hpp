#pragma once

#include "judge/scene.hpp"

// Why a fault happens and what cures it, as far as the scene shows that.

namespace gpulab {

/// Why nothing orders the two accesses.
std::string race_cause(const Fault& fault, const Range& range, const Scene& scene);
std::string bounds_cause(const Fault& fault, const Scene& scene);
std::string unset_cause(const Fault& fault, const Range& range, const Scene& scene);
/// For a loop that cannot end.
std::string loop_cause(const Fault& fault, const Scene& scene);
/// For a float that does not fit the integer that it is converted to.
std::string conversion_cause(const Fault& fault, const Scene& scene);

}  // namespace gpulab
