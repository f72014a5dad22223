#pragma once

#include "judge/evidence.hpp"
#include "os/process.hpp"

namespace gpulab {

/// Says in the observation why a worker ended before its work was done.
void explain_ending(Observation& observation, const os::ProcessResult& process,
                    const os::ProcessLimits& limits);

}  // namespace gpulab
