#pragma once

#include "base/os/process.hpp"
#include "judge/evidence.hpp"

namespace gpulab {

/// Says in the observation why a worker ended before its work was done.
void explain_ending(Observation& observation, const os::ProcessResult& process,
                    const os::ProcessLimits& limits);

}  // namespace gpulab
