#pragma once

#include "sanitize/places.hpp"

namespace gpulab::sanitize {

/// "n = 1000, 1024 work-items in groups of 64".
std::string launch_text(const Step& launch, const KernelInfo& signature);

/// Each cause once, without what only follows from it, on the lines of the program's listing. Each
/// comes with the number of launches that show it.
std::vector<Counted<Finding>> kernel_findings(const KernelRuns& kernel, const HostLines& host);

/// The few that cost most, the most expensive first.
std::vector<CostlyAccess> costliest_accesses(const KernelRuns& kernel, const Lines& lines);

}  // namespace gpulab::sanitize
