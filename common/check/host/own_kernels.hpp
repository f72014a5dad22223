#pragma once

#include "base/os/process.hpp"
#include "judge/result.hpp"
#include "protocol/outcome.hpp"
#include "protocol/record/record.hpp"

// The simulator's checks for kernels that a host program brings along.

namespace gpulab::host {

/// As `word_fault`, where the program and no exercise has made the buffers.
Finding word_own_fault(const Fault& fault, const Range& range);

/// Runs the records' own launches again in the simulator, and returns the errors for each record.
/// Throws where the fault is the machine's.
std::vector<std::vector<Finding>> own_kernel_findings(const std::vector<Record>& records,
                                                      const os::ProcessLimits& limits);

}  // namespace gpulab::host
