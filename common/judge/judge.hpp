#pragma once

#include "judge/evidence.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// Whether a device should give a second opinion on what the simulator saw.
bool needs_device(const Evidence& evidence);

/// The verdict on an answer's kernels. It depends on nothing but its argument.
Verdict judge(const Evidence& evidence);

}  // namespace gpulab
