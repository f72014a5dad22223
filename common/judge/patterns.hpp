#pragma once

#include <string>
#include <vector>

#include "judge/comparison.hpp"

namespace gpulab {

/// A sentence on what the failures of one kernel have in common, or nothing. A pattern is named
/// only if some case is large enough to show it and none contradicts it. The first is the one that
/// the student sees.
std::string name_pattern(const std::vector<Comparison>& failures);

}  // namespace gpulab
