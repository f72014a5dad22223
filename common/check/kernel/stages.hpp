#pragma once

#include "judge/evidence.hpp"

namespace gpulab {

/// The cases with only the launches of one kernel, each on the inputs that right kernels would have
/// left for it. Nothing unless the definition expects or suggests all that each launch writes.
std::optional<CaseSet> stage_cases(const CaseSet& cases, const std::vector<KernelInfo>& signatures,
                                   const std::string& kernel);

}  // namespace gpulab
