#pragma once

#include "check/host/host_evidence.hpp"
#include "judge/result.hpp"

namespace gpulab::host {

/// What the compiler and the linker say. With an error among them, nothing has run.
std::vector<Finding> program_findings(const Exercise& exercise, const Source& source,
                                      const Session& session);

/// For a worker that the answer brought to an early end.
Finding early_end_finding(const Session& session);

}  // namespace gpulab::host
